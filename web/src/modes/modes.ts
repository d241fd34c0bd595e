// The four ways in.

import { games, problems } from "virtual:catalog";
import type { Mode, Sketch, Work } from "../work/work";
import { dicePanel } from "./dice";
import { exampleOf } from "./forms";
import type { Page, Panel } from "./panel";
import { problemPanel, sampleOf } from "./problems";
import { questionPanel } from "./questions";
import { rulesPanel } from "./rules";

interface About {
  label: string;
  /** What it is for, above the panel. */
  pitch: string;
  starter: Sketch;
}

export const ABOUT: Record<Mode, About> = {
  dice: {
    label: "Dice",
    pitch: "The exact odds of any roll, as you type.",
    starter: { mode: "dice", rolls: "3d6\n4d6kh3\nd20" },
  },
  question: {
    label: "Questions",
    pitch: "Decks, banners, streaks and more.",
    starter: exampleOf("deck"),
  },
  rules: {
    label: "Rules",
    pitch: "Write a game. Get its odds and its best play.",
    starter: { mode: "rules", text: games.find(({ name }) => name === "pig")?.text ?? "" },
  },
  problem: {
    label: "Contest",
    pitch: "Contest problems, solved to the last digit.",
    starter: sampleOf(problems.find(({ name }) => name === "dice-guessing")?.name ?? ""),
  },
};

export function panelOf(work: Work, page: Page): Panel {
  switch (work.mode) {
    case "dice":
      return dicePanel(work, page);
    case "question":
      return questionPanel(work, page);
    case "rules":
      return rulesPanel(work, page);
    case "problem":
      return problemPanel(work, page);
  }
}
