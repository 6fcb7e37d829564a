import * as server from "twinstep";
import * as client from "twinstep/character";
import playRoom from "./room.mjs";

export default async function play() {
  await Promise.all([server.init(), client.init()]);
  return playRoom(server, client);
}
