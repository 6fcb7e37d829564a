module.exports = require("./built.cjs")("gltf");
