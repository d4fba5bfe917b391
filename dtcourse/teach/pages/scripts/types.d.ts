// The page's data, as `by_hand/sheets.py` writes it, and its changes, as `changes.py` reads them.

/** The ids of the ticked items, a number that was set by hand, or null if it is not marked. */
type Mark = string[] | number | null;

interface RubricItem {
  id: string;
  text: string;
  points: number;
  html?: string;
}

interface Shown {
  html: string;
  figures: string[];
}

/** One answer on the screen. It stands for all who wrote it and have the same mark. */
interface Sheet extends Shown {
  answers: string[];
  students: [id: string, name: string][];
  mark: Mark;
  marker: string;
  comment: string;
  dissent: { marker: string; mark: Mark }[];
  /** The mark of an earlier version of the answer, or else of an identical answer. */
  offer: { mark: Mark; earlier: Shown | null } | null;
  /** Set by the page, on an answer that was replaced while it was on the screen. */
  isGone?: boolean;
}

interface Question {
  cell: string;
  name: string;
  points: number;
  statement: string;
  model: string;
  guide: string;
  items: RubricItem[];
  blank: number;
  sheets: Sheet[];
}

interface Data {
  lesson: string;
  marker: string;
  /** Names what the browser keeps for this page. */
  store: string;
  questions: Question[];
  /** A served page has these two. */
  token?: string;
  version?: string;
  /** A shared file has these two. */
  course?: string;
  figures?: Record<string, string>;
}

type PlacedItem = { text: string; points: number; place: number } | null;

type Edit = { cell: string; answers: string[] } & (
  | { field: "mark"; was: Mark; value: Mark }
  | { field: "comment"; was: string; value: string }
  | { field: "item"; was: PlacedItem; value: PlacedItem }
);

type Change = Edit & { id: string; at: number };
