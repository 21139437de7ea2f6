/** What the server's `plainsense.readings` returns, and what the panel's page sends back. */

export interface Button {
  title: string;
  command: string;
  arguments: unknown[];
}

export interface Reading {
  meaning: string;
  share: string;
  evidence: string[];
  sentence: string | null;
  rewrite: Button | null;
  choose: Button | null;
}

export interface Readings {
  drawing: string;
  readings: Reading[];
  clear: Button | null;
  forget: Button | null;
}

export type Wish =
  | { kind: "width"; width: number }
  | { kind: "press"; button: Button }
  | { kind: "next" }
  | { kind: "leave" };
