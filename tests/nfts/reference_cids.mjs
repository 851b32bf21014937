// Prints the CID that the reference importer gives each file and folder under a folder.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { importer } from "ipfs-unixfs-importer";

const root = process.argv[2];
const entries = readdirSync(root, { recursive: true, withFileTypes: true }).map((entry) => {
  const place = join(entry.parentPath, entry.name);
  const path = relative(root, place);
  return entry.isFile() ? { path, content: readFileSync(place) } : { path };
});
const cids = {};
for await (const entry of importer(entries, { put: (cid) => cid }, { wrapWithDirectory: true })) {
  cids[entry.path] = entry.cid.toString();
}
console.log(JSON.stringify(cids));
