const [entry = "twinstep", clientEntry = entry] = process.argv.slice(2);
const [server, client] = [require(entry), require(clientEntry)];

import("./room.mjs").then(({ default: playRoom }) => console.log(JSON.stringify(playRoom(server, client))));
