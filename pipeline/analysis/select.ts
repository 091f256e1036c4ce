export * from "../table/select.js";
