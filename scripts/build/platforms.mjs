// The platforms that a release has an addon for, by the names that napi-rs gives them. bindings/ts/platform/addon.ts
// works out the same name as the package loads.

/** @type {Record<string, { os: string[], cpu: string[], libc?: string[] }>} What npm chooses each one's package by. */
export const PLATFORMS = {
  "win32-x64-msvc": { os: ["win32"], cpu: ["x64"] },
  "darwin-arm64": { os: ["darwin"], cpu: ["arm64"] },
  "darwin-x64": { os: ["darwin"], cpu: ["x64"] },
  "linux-x64-gnu": { os: ["linux"], cpu: ["x64"], libc: ["glibc"] },
  "linux-arm64-gnu": { os: ["linux"], cpu: ["arm64"], libc: ["glibc"] },
  "linux-x64-musl": { os: ["linux"], cpu: ["x64"], libc: ["musl"] },
  "linux-arm64-musl": { os: ["linux"], cpu: ["arm64"], libc: ["musl"] },
};

function abi() {
  if (process.platform === "linux") return process.report.getReport().header.glibcVersionRuntime ? "-gnu" : "-musl";
  return process.platform === "win32" ? "-msvc" : "";
}

/** This machine's, which need not be one of those. */
export const PLATFORM = `${process.platform}-${process.arch}${abi()}`;

/** @type {(platform: string, suffix?: string) => string} */
export const addonName = (platform, suffix = "") => `twinstep.${platform}${suffix}.node`;
