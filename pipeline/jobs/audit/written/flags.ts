import type { FlagTable } from "../../../terminal/flags/flag.js";
import { price, repeatable, text, wholeNumber } from "../../../terminal/flags/readers.js";
import type { WriterOptions } from "./options.js";

export const WRITER_FLAGS: FlagTable<Required<WriterOptions>> = {
  writer: { value: "SPEC", help: "A model that writes a faulty and a correct twin of your own traces", read: text },
  reader: { value: "SPEC", help: "The model whose blind reading must agree on both (default: the writer)", read: text },
  writerLimit: { value: "N", help: "How many traces the writer is given (default: 60)", read: wholeNumber(1) },
  dropTwins: { value: "IDS", help: "Leave out these pairs, with commas between", read: repeatable(text) },
  writerBaseUrl: { value: "URL", help: "The writer's server (default: a judge's, of the same provider)", read: text },
  writerApiKeyEnv: { value: "VARIABLE", help: "The environment variable that holds the writer's key", read: text },
  writerPrice: { value: "IN,OUT", help: "The writer's price, in US dollars per million tokens", read: price },
  readerPrice: { value: "IN,OUT", help: "The same, for a reader that is another model", read: price },
};
