import type { Time } from "../api/site";

export const MINUTE_MS = 60_000;

const twoDigits = (value: number): string => String(value).padStart(2, "0");

/** "1:05:09", or "2 d 1:05:09". */
export function clockText(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const days = Math.floor(seconds / 86_400);
  const hours = Math.floor(seconds / 3600) % 24;
  const clock = `${hours}:${twoDigits(Math.floor(seconds / 60) % 60)}:${twoDigits(seconds % 60)}`;
  return days > 0 ? `${days} d ${clock}` : clock;
}

/** "5 h", "1 h 30 min", "45 min". */
export function lengthText(ms: number): string {
  if (ms > 0 && ms < MINUTE_MS) return `${Math.ceil(ms / 1000)} s`;
  const minutes = Math.round(ms / MINUTE_MS);
  const hours = Math.floor(minutes / 60);
  if (hours === 0) return `${minutes} min`;
  return minutes % 60 === 0 ? `${hours} h` : `${hours} h ${minutes % 60} min`;
}

/** "12 ms", "1.25 s". */
export function cpuText(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${Number((ms / 1000).toFixed(2))} s`;
}

export function memoryText(kib: number): string {
  return `${(kib / 1024).toFixed(1)}\u00A0MiB`;
}

export function scoreText(score: number, max: number | null = null): string {
  const rounded = String(Number(score.toFixed(2)));
  return max === null ? rounded : `${rounded} / ${scoreText(max)}`;
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

const short = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" } as const;
const shortFormat = new Intl.DateTimeFormat(undefined, short);
const longFormat = new Intl.DateTimeFormat(undefined, {
  ...short,
  weekday: "short",
  year: "numeric",
  timeZoneName: "short",
});

/** In the viewer's zone, which the long form names. */
export function momentText(time: Time, form: "short" | "long"): string {
  return (form === "short" ? shortFormat : longFormat).format(time);
}

/** The value of a datetime-local field. */
export function localFieldText(time: Time): string {
  return new Date(time - new Date(time).getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16);
}

/** A natural language's name in itself: "svenska" for "sv". */
export function tongueName(tag: string): string {
  try {
    return new Intl.DisplayNames([tag], { type: "language" }).of(tag) ?? tag;
  } catch {
    return tag; // Packages may name a language with something that is not a tag.
  }
}
