import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { type Browser, chromium } from "playwright-core";

/** Every script here is run as: node SCRIPT GAVEL CHROMIUM ... */
export const [gavel = "", chromiumPath = ""] = process.argv.slice(2);

export interface Site {
  url: string;
  setupLink: string;
  stop: () => Promise<void>;
}

/** Starts `gavel serve` on a free port of loopback. */
export async function serve(problems: string, data: string): Promise<Site> {
  const server = spawn(gavel, ["serve", problems, "--data", data, "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  process.on("exit", () => server.kill());
  for await (const line of createInterface({ input: server.stdout })) {
    const [setupLink, url] = /(http:\S+)\/setup#\S+/.exec(line) ?? [];
    if (!setupLink || !url) continue;
    server.stdout.resume();
    const stop = async (): Promise<void> => {
      server.kill();
      await ended;
    };
    return { url, setupLink, stop };
  }
  throw new Error("gavel serve ended without printing its link");
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: chromiumPath,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}
