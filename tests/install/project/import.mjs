import playRoom from "./room.mjs";

const [entry = "twinstep", clientEntry = entry] = process.argv.slice(2);
console.log(JSON.stringify(playRoom(await import(entry), await import(clientEntry))));
