import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { SecretCipher } from "./secret-cipher.ts";

const [OLD, NEW] = ["o".repeat(32), "n".repeat(32)];
const withKeys = (...keys) => new SecretCipher({ LAUREL_ENCRYPTION_KEYS: keys.join(", ") });

const plain = { webhookId: "payouts", secret: `whsec_${btoa("a secret for this test only")}` };
const encrypted = { ...plain, secret: withKeys(OLD).encrypt(plain) };

test("with no key a secret is stored as it is, and a key still reads it", () => {
  expect(withKeys().encrypt(plain)).toBe(plain.secret);
  expect(withKeys(OLD).decrypt(plain)).toBe(plain.secret);
  expect([withKeys(), withKeys(OLD)].map((c) => c.isCurrent(plain.secret))).toEqual([true, false]);
});

test("any key decrypts, and the first encrypts, differently each time", () => {
  const rotated = withKeys(NEW, OLD);
  const secret = rotated.encrypt(plain);

  expect(rotated.decrypt(encrypted)).toBe(plain.secret);
  expect(withKeys(NEW).decrypt({ ...plain, secret })).toBe(plain.secret);
  expect([rotated.isCurrent(encrypted.secret), rotated.isCurrent(secret)]).toEqual([false, true]);
  expect(rotated.encrypt(plain)).not.toBe(secret);
});

test("the stored form stays readable", () => {
  const secret =
    "encrypted:1:063e574934b1267a:SI9BmREn7BXxJBk/eQuZXRFFXz/MboN93xmjdcuKuwMcK+bpd2jQgb+psZ9fQMg//hS/I9EJwoxvywUJ5dRYkJ9lB7Rt5g==";

  expect(withKeys(OLD).decrypt({ ...plain, secret })).toBe(plain.secret);
});

test("a missing or wrong key, another webhook's id, or damage gives nothing", () => {
  expect(withKeys().decrypt(encrypted)).toBeUndefined();
  expect(withKeys(NEW).decrypt(encrypted)).toBeUndefined();
  expect(withKeys(OLD).decrypt({ ...encrypted, webhookId: "other" })).toBeUndefined();

  for (const kept of [12, 29, 40, 60, encrypted.secret.length - 4]) {
    const secret = encrypted.secret.slice(0, kept);
    expect(withKeys(OLD).decrypt({ ...plain, secret }), secret).toBeUndefined();
  }
});

test("an encrypted secret cannot be taken for a plain one", () => {
  expect(() => new Webhook(encrypted.secret)).toThrow();
});

test.each(["too-short", `${OLD},too-short`, ","])("the keys %j are refused, unquoted", (keys) => {
  expect(() => withKeys(keys)).toThrow(/LAUREL_ENCRYPTION_KEYS: (?!.*too-short)/);
});
