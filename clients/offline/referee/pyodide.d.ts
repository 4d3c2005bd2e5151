// The build copies Pyodide's modules here.
export * from "pyodide";
