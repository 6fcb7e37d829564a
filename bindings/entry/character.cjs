module.exports = require("./built.cjs")("character");
