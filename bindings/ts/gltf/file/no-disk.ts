// Stands for `disk.ts` in a browser, where a path is a URL.

export const disk = undefined;
