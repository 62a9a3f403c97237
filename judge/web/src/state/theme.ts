import { recall, remember } from "./saved";

const system = matchMedia("(prefers-color-scheme: dark)");

export function followTheme(): void {
  document.documentElement.dataset.theme = recall("theme") ?? "system";
}

/** Switching back to the system's own theme follows the system again. */
export function switchTheme(): void {
  const { dataset } = document.documentElement;
  const opposite = system.matches ? "light" : "dark";
  dataset.theme = dataset.theme === opposite ? "system" : opposite;
  remember("theme", dataset.theme);
}
