// A client of character services in another language: two rounds, by the contract alone.

import process from "node:process";

let last = "Once upon a time.";
for (const service of [1, 2].flatMap(() => process.argv.slice(2))) {
  const response = await fetch(`${service}/message`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ message: `A shepherd broke his word.\n${last}` }),
  });
  const { personnage, reply } = await response.json();
  if (!response.ok || !reply.trim()) throw new Error(`${service} broke the contract`);
  console.log(JSON.stringify([personnage, (last = reply)]));
}
