import { staticServer } from "./server.js";

staticServer(() => "dist")
  .on("error", (error) => {
    console.error(`freefall: cannot serve on port 8080: ${error.message}`);
    process.exitCode = 1;
  })
  .listen(8080, "127.0.0.1", () => console.log("Freefall is at http://127.0.0.1:8080/"));
