// All that was handed in: who sees it, and what it costs.
import { expect, test } from "vitest";
import { HALF, RIGHT, exercise, siteWith } from "../../testing/site.ts";
import { unzipped, zipOf } from "../../testing/zip.ts";

const BINARY = Buffer.from([0x89, 0x50, 0, 0, 0xff, 0, 1, 2, 0, 0, 0]);

async function handIn(client, contents) {
  const files = Object.fromEntries(
    Object.entries(contents).map(([name, own]) => [name, { base64: Buffer.from(own).toString("base64") }]),
  );
  const { status, text, json } = await client.send("/api/submissions", { exercise: "triple", files });
  expect(status, text).toBe(202);
  return (await client.send(`/api/submissions/${json().id}?wait=60`)).json();
}

test("the owner and the marker see every file, also of a zip, and download them byte for byte", async () => {
  const site = await siteWith(exercise("triple"));
  const staff = await site.person("staff", "--staff");
  const ann = await site.member(staff, { id: "ann" });
  const files = {
    "index.ts": Buffer.from(`${RIGHT} // the graded file`),
    "unused/helper.ts": Buffer.from("// imported by nothing"),
    "één <b>.md": Buffer.from("caf\xe9 <script>notes</script>\r\n", "latin1"),
    "picture.png": BINARY,
  };
  const inFolder = Object.fromEntries(Object.entries(files).map(([name, own]) => [`work/${name}`, own]));
  for (const sent of [files, { "work.zip": await zipOf(inFolder) }]) {
    const { id, files: names, report } = await handIn(ann, sent);
    expect([names, report.status]).toEqual([Object.keys(sent), "correct"]);
    for (const shown of [
      (await ann.send(`/attempts/${id}`)).json().feedback,
      (await staff.send(`/staff/people/${ann.key}/work/triple?attempt=${id}`)).text,
    ]) {
      for (const part of [
        "the graded file",
        "Also handed in: 3 files",
        "imported by nothing",
        "één &lt;b&gt;.md",
        "café &lt;script&gt;notes",
        `/attempts/${id}/files.zip`,
      ])
        expect(shown).toContain(part);
      expect(shown).toMatch(/<img src="\/attempts\/\w+\/file\?name=[^"]*picture.png"/);
    }
    for (const client of [ann, staff])
      for (const path of [`/api/submissions/${id}/files.zip`, `/attempts/${id}/files.zip`]) {
        const { headers, bytes } = await client.send(path);
        expect(headers.get("content-disposition")).toMatch(/^attachment; .*triple-\d.zip$/);
        expect(await unzipped(bytes)).toEqual(sent);
      }
  }
});

test("an upload that cannot be read costs no attempt, and a syntax error does", async () => {
  const course = { "course/course.yaml": "series: [{ title: s, attempts: 3, exercises: [triple] }]" };
  const ann = await (await siteWith({ ...exercise("triple"), ...course })).person("ann");
  for (const [files, status, attemptsLeft] of [
    [{ "work.zip": (await zipOf({ "a.ts": RIGHT })).subarray(0, 50) }, "compilation error", 3],
    [{ "work.zip": await zipOf({ "notes.txt": RIGHT }) }, "compilation error", 3],
    [{ "a.ts": BINARY }, "compilation error", 3],
    [{ "a.ts": BINARY, "notes.txt": "Here it is" }, "compilation error", 3],
    [{ "a.ts": "export const = 1;" }, "compilation error", 2],
    [{ "work.zip": await zipOf({ "a.ts": "export const = 1;" }) }, "compilation error", 1],
    [{ "a.ts": HALF }, "wrong", 0],
  ]) {
    const answer = await handIn(ann, files);
    expect(answer, Object.keys(files).join()).toMatchObject({ report: { status }, attemptsLeft });
    expect((await ann.send(`/attempts/${answer.id}`)).json().feedback).toContain("files.zip");
  }
});
