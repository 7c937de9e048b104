// Keeps the test agents on loopback, whatever audiosim gets wrong. An address such as 127.0.0.1 is not looked up.
import dns from 'node:dns';

const { lookup } = dns;
dns.lookup = (host, ...rest) =>
  host === '127.0.0.1'
    ? lookup(host, ...rest)
    : process.nextTick(rest.at(-1), new Error(`the tests stay on loopback, and ${host} is not on it`));
