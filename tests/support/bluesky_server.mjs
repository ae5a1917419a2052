// The official Bluesky server and a directory of identities, on loopback. Run it in the folder that holds their
// node_modules: node bluesky_server.mjs PORT DATA_FOLDER FEED_SERVICE_URL TOKEN_SECRET_FILE

import { randomBytes } from "node:crypto";
import dns from "node:dns";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire, syncBuiltinESMExports } from "node:module";
import net from "node:net";

const [port, folder, feedService, secretFile] = process.argv.slice(2);
const LOOPBACK = "127.0.0.1";

// Neither server has a setting for the address that it listens on.
const { listen } = net.Server.prototype;
net.Server.prototype.listen = function (port) {
  return listen.call(this, port, LOOPBACK);
};

// Every address in their settings is on loopback. Should they want any other, they end, and the tests fail.
function leave(host) {
  console.error(`Tests stay on loopback, and ${host} is not there.`);
  process.exit(1);
}
const { connect } = net.Socket.prototype;
net.Socket.prototype.connect = function (...given) {
  const [first, second] = given.flat();
  const host = (typeof first === "object" ? first.host : typeof second === "string" && second) || LOOPBACK;
  if (![LOOPBACK, "localhost"].includes(host)) leave(host);
  return connect.apply(this, given);
};
dns.promises.resolveTxt = dns.promises.Resolver.prototype.resolveTxt = leave; // How handles are looked up.
syncBuiltinESMExports();

const require = createRequire(`${process.cwd()}/`);
const { Database, PlcServer } = require("@did-plc/server");
const { PDS } = await import(require.resolve("@atproto/pds"));

const directory = await PlcServer.create({ db: Database.mock(), port: 0 }).start();
const server = await PDS.fromEnv({
  port: Number(port),
  hostname: "localhost",
  devMode: true,
  inviteRequired: false,
  dataDirectory: folder,
  blobstoreDiskLocation: `${folder}/blobs`,
  didPlcUrl: `http://${LOOPBACK}:${directory.address().port}`,
  bskyAppViewUrl: feedService,
  bskyAppViewDid: "did:example:feed",
  jwtSecret: readFileSync(secretFile, "utf8"),
  adminPassword: randomBytes(16).toString("hex"),
  plcRotationKeyK256PrivateKeyHex: randomBytes(32).toString("hex"),
});
await server.start();

// It goes when the tests do, however they end.
await once(process.stdin.resume(), "end");
process.exit();
