// The comparison of the teams' programs for one problem. routes.ts gives the conventions.

/** Neighbouring lines that are marked alike. */
export interface Block {
  /** Says how many lines before it are not shown; empty if none. */
  skipped: string;
  passage: number | null;
  /** It is the first block of its passage. */
  opens: boolean;
  /** A CSS class: "shared-0" to "shared-5", "left-out", or empty. */
  style: string;
  lines: { line: number; text: string }[];
}

export interface Side {
  /** An index into `submissions`. */
  program: number;
  name: string;
  /** The other teams whose programs equal this one apart from names and layout; empty if none. */
  equals: string;
  /** It is so large that only its start was compared. */
  cut: boolean;
  files: { file: string; blocks: Block[] }[];
}

export interface SimilarPair {
  percent: number;
  /** The two are the same apart from names and layout. */
  same: boolean;
  /** `rarity` says in words how many other programs have the passage; it may be empty. */
  passages: { passage: number; style: string; tokens: number; rarity: string }[];
  /** Names, numbers and strings that both use, and hardly any other program does. */
  rare_words: string[];
  a: Side;
  b: Side;
}

export interface SimilarityEvidence {
  programs: number;
  /** The median of the programs' highest scores; null if there are too few. */
  usual_percent: number | null;
  /** The highest first. */
  pairs: SimilarPair[];
}

export interface Comparison extends SimilarityEvidence {
  state: "done";
  /** The ids of those compared: one for each team. */
  submissions: string[];
}

export type Similarity = { state: "working" } | Comparison;
