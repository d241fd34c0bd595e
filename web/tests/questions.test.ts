import { models } from "virtual:catalog";
import { expect, test } from "vitest";
import { exampleOf, FORMS } from "../src/modes/forms";
import { visitors } from "./visit";

const visitor = visitors();

test("every model has a form, with every option", () => {
  const ours = Object.entries(FORMS).map(([name, { fields, list }]) => {
    const options = [
      ...fields.filter(({ operand }) => !operand).map(({ key }) => key),
      ...(list?.option ? [list.option] : []),
    ];
    return [name, options.sort()];
  });
  const engines = models
    .filter(({ name }) => name !== "dice")
    .map(({ name, options }) => [name, options.toSorted()]);
  expect(Object.fromEntries(ours)).toEqual(Object.fromEntries(engines));
});

test("a deck's rows are changed, removed and added", async () => {
  const visit = await (await visitor()).go();
  await visit.press("Questions");
  expect(await visit.headlines()).toEqual(["30.57%"]);
  await visit.press("Remove row 1");
  expect(await visit.headlines()).toEqual(["39.95%"]);
  await visit.press("+ Add a kind of card");
  await visit.type("Copies, row 2", "56");
  await visit.type("At least, row 2", "7");
  expect(await visit.headlines()).toEqual(["0%"]);
});

test("a fault names its field in the form's words, and marks it", async () => {
  const visit = await (await visitor()).go(exampleOf("streak"));
  await visit.type("Wins in a row", "");
  expect((await visit.error()).message).toBe("Fill in “Wins in a row”.");
  await visit.type("Wins in a row", "3");
  await visit.type("Chance of winning one try", "150%");
  expect((await visit.error()).message).toMatch(/“Chance of winning one try”.*from 0 to 1/);
  expect(await visit.page.locator("[aria-invalid=true]").inputValue()).toBe("150%");
});

test("turning to another model and back keeps what was typed", async () => {
  const visit = await (await visitor()).go(exampleOf("streak"));
  await visit.type("Wins in a row", "1..2");
  await visit.choose("A question about", "urn");
  expect(await visit.texts(".rows dd")).toEqual(["14.54%", "37.43%", "48.04%"]);
  await visit.choose("A question about", "streak");
  expect((await visit.rows()).map((row) => row[0])).toEqual(["run", "1", "2"]);
});

test("a chain is pasted from a spreadsheet, or opened as a file in any encoding", async () => {
  const visit = await (await visitor()).go(exampleOf("chain"));
  await visit.type("Moves or a matrix", "\tdry\twet\ndry\t0,9\t0,1\nwet\t0,5\t0,5\n");
  await visit.tick("Give each state's share in the long run");
  expect(await visit.texts(".rows dd")).toEqual(["83.33%", "16.67%"]);
  await visit.openFile(Buffer.from("\uFEFFa;été;0,25\r\na;hiver;0,75\r\n", "utf16le"));
  await expect.poll(() => visit.texts(".rows dl > div")).toEqual(["été25.00%", "hiver75.00%"]);
});

test("a file that is no chain gets its message, and loses nothing", async () => {
  const visit = await (await visitor()).go(exampleOf("chain"));
  await visit.type("Moves or a matrix", "mine,end,1");
  await visit.openFile(Buffer.from([0x50, 0x4b, 3, 4, 0, 0, 0, 0, 0xff, 0xfe, 0x80, 0]));
  await expect
    .poll(() => visit.texts("#toast"))
    .toEqual([expect.stringContaining("file.csv was not opened")]);
  expect(await visit.editorText()).toBe("mine,end,1");
  await visit.openFile(Buffer.from("a,b,0.5\na,c,0.5\nb,c,many\n"));
  expect((await visit.error()).marked).toBe("b,c,many");
  await visit.press("Drafts");
  expect(await visit.texts(".drafts b")).toEqual([expect.stringContaining("mine,end,1")]);
});

test("a list takes spaces or commas, and a thousands' comma is not taken for one", async () => {
  const visit = await (await visitor()).go(exampleOf("urn"));
  const COUNTS = "How many of each colour";
  for (const counts of ["1 3", "1,3", "1, 3,"]) {
    await visit.type(COUNTS, counts);
    expect(await visit.texts(".rows dd"), counts).toEqual(["75.00%", "25.00%"]);
  }
  await visit.type(COUNTS, "1,500 20");
  expect(await visit.texts(".messages li")).toEqual([expect.stringContaining("one number is 1500")]);
});
