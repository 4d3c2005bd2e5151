// SHA-256 is written out because a page served over plain http has no `crypto.subtle`.

/** @param {string} text */
export const utf8 = (text) => new TextEncoder().encode(text);

/** @param {Uint8Array} bytes */
export const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {Uint8Array} key At most 64 bytes. @param {Uint8Array} message */
export function hmac(key, message) {
  const padded = (/** @type {number} */ pad) =>
    Array.from({ length: 64 }, (_, i) => (key[i] ?? 0) ^ pad);
  return sha256([...padded(0x5c), ...sha256([...padded(0x36), ...message])]);
}

/** The first 32 bits after the point of a root. Exact, as engines may round Math.cbrt differently.
 * @param {number} number @param {bigint} degree */
function rootBits(number, degree) {
  let root = 0n;
  for (let bit = 1n << 35n; bit; bit >>= 1n) {
    if ((root | bit) ** degree <= BigInt(number) << (32n * degree)) root |= bit;
  }
  return Number(BigInt.asIntN(32, root));
}

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);
const FIRST_HASH = PRIMES.slice(0, 8).map((prime) => rootBits(prime, 2n));
const ROUND_CONSTANTS = PRIMES.map((prime) => rootBits(prime, 3n));

/** @param {number} word @param {number} bits */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** FIPS 180-4. @param {ArrayLike<number>} message */
export function sha256(message) {
  const bytes = new Uint8Array(Math.ceil((message.length + 9) / 64) * 64);
  const blocks = new DataView(bytes.buffer);
  bytes.set(message);
  bytes[message.length] = 0x80;
  blocks.setBigUint64(bytes.length - 8, BigInt(message.length * 8));
  const w = new Int32Array(64);
  let hash = FIRST_HASH;
  for (let start = 0; start < bytes.length; start += 64) {
    for (let t = 0; t < 16; t++) w[t] = blocks.getInt32(start + 4 * t);
    for (let t = 16; t < 64; t++) {
      const [x, y] = [w[t - 15], w[t - 2]];
      w[t] = w[t - 16] + (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3));
      w[t] += w[t - 7] + (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
    }
    let v = hash;
    for (let t = 0; t < 64; t++) {
      const [a, b, c, d, e, f, g, h] = v;
      const t1 = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
      const t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      const mixed = h + t1 + ROUND_CONSTANTS[t] + w[t];
      v = [(mixed + t2) | 0, a, b, c, (d + mixed) | 0, e, f, g];
    }
    hash = hash.map((word, index) => (word + v[index]) | 0);
  }
  return Uint8Array.from(hash.flatMap((word) => [word >> 24, word >> 16, word >> 8, word]));
}
