import * as server from "twinstep";
import * as client from "twinstep/character";
import { loadGltf } from "twinstep/gltf";
import playRoom from "./room.mjs";

export default async function play() {
  await Promise.all([server.init(), client.init()]);
  const { nodes } = await loadGltf("level.glb");
  return { ...playRoom(server, client), level: [...nodes.keys()] };
}
