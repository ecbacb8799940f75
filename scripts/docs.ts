// Writes the registry's parameter tables into docs/methods.md.
import fs from "node:fs";
import { METHODS_PAGE, methodsPage } from "./tasks/method-docs.ts";

fs.writeFileSync(METHODS_PAGE, methodsPage());
