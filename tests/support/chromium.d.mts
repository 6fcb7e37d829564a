// For the arena's tests, which are TypeScript.

export function launchOptions(timeout: number): { executablePath: string; args: string[]; timeout: number };
