export * from "../table/verdict-table.js";
