import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { injectScript } from './inject-script.js';

const TAG = '<script src="/__buildloop/frame.js"></script>';

const through = (chunks: Buffer[], type = 'text/html') => buffer(Readable.from(chunks).pipe(injectScript(type)));
/** Whole, cut in two at each place, and byte by byte. */
const splitsOf = (bytes: Buffer): Buffer[][] => [
  ...[...bytes.keys()].map((at) => [bytes.subarray(0, at), bytes.subarray(at)]),
  [...bytes].map((byte) => Buffer.of(byte)),
];

describe('injectScript', () => {
  it.each([
    '<!doctype html>\n<html lang="fr">\n<head>^<title>Café</title></head>',
    '<!DOCTYPE HTML><HTML><HEAD class=a>^\n</HEAD>',
    '\uFEFF<!doctype html><head>^<title>Thé</title>',
    '\uFEFF^<p>Hello',
    '<?xml version="1.0"?><!-- <head> --><html data-a="<head>"><head>^</head>',
    '<!doctype html><html>^<body><head>',
    '<!doctype html>^<header>Not a head</header>',
    '<!doctype html>^<!-- never closed',
    '^Hi',
    '^',
  ])('puts the script at the ^ of %j, however it is cut', async (page) => {
    for (const chunks of splitsOf(Buffer.from(page.replace('^', ''))))
      expect((await through(chunks)).toString()).toBe(page.replace('^', TAG));
  });

  it('keeps bytes that are not UTF-8', async () => {
    const page = await through([Buffer.from('<head><title>Café', 'latin1')], 'text/html; charset=windows-1252');
    expect(page).toEqual(Buffer.from(`<head>${TAG}<title>Café`, 'latin1'));
  });

  it.each([
    ['a little-endian mark', Buffer.from('\uFEFF<head>', 'utf16le'), 'text/html'],
    ['a big-endian mark', Buffer.from('\uFEFF<head>', 'utf16le').swap16(), 'text/html'],
    ['its header', Buffer.from('<head>', 'utf16le'), 'text/html; charset=UTF-16LE'],
  ])('leaves a page alone that is UTF-16 by %s', async (_how, page, type) => {
    for (const chunks of splitsOf(page)) expect(await through(chunks, type)).toEqual(page);
  });

  it('holds nothing back once the head has begun', () => {
    const stream = injectScript('text/html');
    stream.write('<html><head><ti');
    expect(String(stream.read())).toBe(`<html><head>${TAG}<ti`);
  });

  it('gives up on an opening that does not end', () => {
    const stream = injectScript('text/html');
    const opening = `<!--${'-'.repeat(20_000)}`;
    stream.write(opening);
    expect(String(stream.read())).toBe(opening);
  });
});
