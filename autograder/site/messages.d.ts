// What the page and its worker say to each other.

/** The page's first message. */
export interface Setup {
  pyodide: string;
  labZip: string;
  chardetZip: string;
  limits: {
    memory: number;
    fileSize: number;
    openFiles: number;
    checkSeconds: number;
    /** How many seconds here count as one of the time limits'. */
    slowness: number;
  };
}

/** The student's interpreter ran for a reply or a few, or to its end, or out of time. */
export interface Turn {
  text: string;
  state: "open" | "died" | "time";
  seconds: number;
}

/** A call of one of the methods in labs/browser/lab.py. */
export interface Job {
  do: string;
  files: Record<string, string>;
  details: object;
  known: Turn[];
  mayRunAhead: boolean;
}

export type News =
  | { ready: true }
  | { waiting: number; isBurst: boolean }
  | { turn: Turn }
  | { printed: string }
  | { answer: any }
  | { broken: string };
