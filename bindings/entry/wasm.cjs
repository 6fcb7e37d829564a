module.exports = require("./built.cjs")("wasm");
