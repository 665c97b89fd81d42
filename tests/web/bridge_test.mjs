// The HTTP port, request by request: who may use it, and what it serves.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { copyFileSync, readFileSync } from 'node:fs'
import http from 'node:http'
import https from 'node:https'
import net from 'node:net'
import { test } from 'node:test'
import { certificate, HOUSE, LINTEL, output, run, SERVICE, scratch, serve, until } from '../cli/harness.mjs'

const GRPC_WEB = { 'content-type': 'application/grpc-web+proto' }
const framed = (...bytes) => Buffer.from([0, 0, 0, 0, bytes.length, ...bytes])
const HOUSE_ID = framed(0x0a, 5, ...Buffer.from('house'))

async function open(address, path, { body, ...options } = {}) {
  const request = (address.startsWith('https') ? https : http).request(address, { path, agent: false, ...options })
  return (await once(request.end(body), 'response'))[0]
}

/** `grpc` is the status in the body's trailers. */
async function send(...args) {
  const response = await open(...args)
  const text = Buffer.concat(await response.toArray()).toString('latin1')
  return {
    status: response.statusCode,
    headers: response.headers,
    text,
    grpc: Number(text.match(/grpc-status: (\d+)/)?.[1]),
  }
}

const posting = (headers, body = HOUSE_ID) => ({ method: 'POST', headers: { ...GRPC_WEB, ...headers }, body })
const call = (server, method, headers, body) => send(server.web, `/${SERVICE}/${method}`, posting(headers, body))

test('another site can use the server only if it is allowed', async (t) => {
  const friend = 'https://plans.example.com'
  const server = await serve(t, ['--in-memory', '--open', HOUSE, '--allow-origin', `${friend}:443/`])
  const { port } = new URL(server.web)
  for (const headers of [
    { origin: 'https://other.example.com' },
    { origin: `${friend}.example.net` },
    { origin: 'null' },
    { origin: 'http://127.0.0.1:1' },
    { host: `other.example.com:${port}`, origin: `http://other.example.com:${port}` },
    { host: 'localhost.example.com' },
  ]) {
    const refused = await call(server, 'DeleteSession', headers)
    assert.equal(refused.status, 403, JSON.stringify(headers))
    assert.equal(refused.headers['access-control-allow-origin'], undefined)
    assert.equal((await send(server.web, '/', { headers })).status, 403)
  }
  assert.equal((await call(server, 'DeleteSession', { 'content-type': 'text/plain' })).status, 415)
  for (const headers of [
    {},
    { origin: server.web },
    { host: `localhost:${port}` },
    { host: 'plans.example.com', origin: friend },
  ]) {
    assert.equal((await call(server, 'GetSession', headers)).grpc, 0, JSON.stringify(headers))
  }
  const preflight = await send(server.web, `/${SERVICE}/Apply`, { method: 'OPTIONS', headers: { origin: friend } })
  assert.equal(preflight.headers['access-control-allow-origin'], friend)
  assert.match(preflight.headers['access-control-allow-headers'], /authorization.*x-lintel-session/)
  assert.match(run(LINTEL, ['serve', '--allow-origin', '*']).stderr, /must be an origin/)
})

test("no path but those of the viewer's own files is served", async (t) => {
  const server = await serve(t, ['--in-memory'])
  const page = await send(server.web, '/?session=a')
  assert.match(page.headers['content-security-policy'], /default-src 'self'/)
  assert.doesNotMatch(page.headers['content-security-policy'], /'unsafe-eval'/)
  const worker = await send(server.web, '/ktx2_worker.js')
  assert.equal(worker.headers['content-security-policy'], "default-src 'none'; script-src 'unsafe-eval'")
  for (const [, name] of page.text.matchAll(/(?:src|href)="(.*?)"/g))
    assert.equal((await send(server.web, `/${name}`)).status, 200, name)
  const secret = scratch('secret.txt', 'secret')
  for (const path of [
    secret,
    `/../../../../../..${secret}`,
    `/%2e%2e/${HOUSE}`,
    `/${HOUSE}`,
    '//viewer.js',
    '/viewer.js/',
    '/viewer.js%00',
  ]) {
    assert.equal((await send(server.web, path)).status, 404, path)
  }
})

test('calls meet the same tokens and limits, and bad ones get a reason', async (t) => {
  const tokens = scratch('tokens', 'token secret-of-one-viewer default view\n')
  const server = await serve(t, ['--in-memory', '--open', HOUSE, '--tokens', tokens, '--max-viewers=1'])
  const token = { authorization: 'Bearer secret-of-one-viewer' }
  assert.equal((await call(server, 'GetSession')).grpc, 16)
  assert.equal((await call(server, 'DeleteSession', token)).grpc, 7)
  assert.equal((await call(server, 'GetSession', { ...token, 'x-lintel-session': 'house' }, framed())).grpc, 0)
  assert.equal((await call(server, 'Nothing', token)).grpc, 12)
  assert.equal((await call(server, 'GetSession', token, HOUSE_ID.subarray(0, 8))).grpc, 3)
  assert.equal((await call(server, 'GetSession', { authorization: 'é' })).grpc, 3)
  assert.notEqual((await call(server, 'GetSession', token, Buffer.alloc(0))).grpc, 0)
  assert.equal((await call(server, 'Upload', { ...token, 'content-length': 5 << 20 })).status, 413)
  assert.equal((await send(server.web, '/grpc.health.v1.Health/Check', posting({}, framed()))).grpc, 0)
  assert.equal((await call(server, 'Watch', { ...token, 'grpc-timeout': '50m' })).grpc, 4)

  await until(async () => (await server.metric('viewers')) === 0)
  const watch = await open(server.web, `/${SERVICE}/Watch`, posting(token))
  await once(watch, 'readable')
  assert.equal((await call(server, 'Watch', token)).grpc, 8)
  watch.destroy()
  await until(async () => (await server.metric('viewers')) === 0)
})

test('a server that stops tells its viewers to reconnect', async (t) => {
  const server = await serve(t, ['--in-memory', '--open', HOUSE])
  const watching = call(server, 'Watch')
  await until(async () => (await server.metric('viewers')) === 1)
  assert.equal(await server.stop(), 0)
  assert.equal((await watching).grpc, 14)
})

test('with TLS it takes the same certificates, and only probes in plain text', async (t) => {
  const [own, next, friend, stranger] = ['own', 'next', 'friend', 'stranger'].map(certificate)
  const flags = ['--tls-cert', own.cert, '--tls-key', own.key, '--tls-client-ca', friend.cert]
  const server = await serve(t, ['--in-memory', '--open', HOUSE, ...flags])
  const secure = (ca, who) =>
    send(server.web.replace('http', 'https'), `/${SERVICE}/GetSession`, {
      ...posting(),
      ca: readFileSync(ca.cert),
      ...(who && { cert: readFileSync(who.cert), key: readFileSync(who.key) }),
    })
  assert.equal((await secure(own, friend)).grpc, 0)
  await assert.rejects(secure(own, stranger))
  await assert.rejects(secure(own))
  assert.equal((await call(server, 'GetSession')).status, 403)
  assert.equal((await server.get('/healthz')).status, 200)
  copyFileSync(next.cert, own.cert)
  copyFileSync(next.key, own.key)
  await until(() => secure(next, friend).catch(() => false))
})

test('idle HTTP connections leave room for gRPC, and give theirs back', async (t) => {
  const server = await serve(t, ['--in-memory', '--open', HOUSE])
  output('prlimit', ['--pid', server.pid, '--nofile=128'])
  const { hostname, port } = new URL(server.web)
  const sockets = Array.from({ length: 200 }, () => net.connect(port, hostname).resume())
  await until(() => sockets.filter((socket) => socket.closed).length >= 200 - 64)
  assert.equal(server.show('house').id, 'house')
  assert.equal(sockets.filter((socket) => !socket.closed).length, 64)
  assert.equal(server.logged('http-connections-full').length, 1)
  for (const socket of sockets) socket.destroy()
  await until(() => send(server.web, '/healthz').catch(() => false))
})
