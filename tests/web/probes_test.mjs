// The probes are answered whatever else fills the HTTP port's connections.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import net from 'node:net'
import { test } from 'node:test'
import { certificate, HOUSE, output, SERVICE, serve, until } from '../cli/harness.mjs'

const FILES = 256
const MOST_CONNECTIONS = FILES / 2
const MOST_CALLS = (MOST_CONNECTIONS * 7) / 8
const CROWD = 3 * MOST_CONNECTIONS
const TIME_LIMIT = { timeout: 60_000 }

const get = (path, connection = 'close') =>
  `GET ${path} HTTP/1.1\r\nhost: localhost\r\nconnection: ${connection}\r\n\r\n`
const callOnHouse = (method) =>
  `POST /${SERVICE}/${method} HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/grpc-web+proto\r\n` +
  'content-length: 12\r\n\r\n\0\0\0\0\x07\x0a\x05house'

/** Starts a server that has few files and little memory. */
async function serveCramped(t, ...flags) {
  const server = await serve(t, ['--in-memory', '--open', HOUSE, ...flags])
  output('prlimit', ['--pid', server.pid, `--nofile=${FILES}`, `--data=${2 ** 31}`])
  const countFiles = () => readdirSync(`/proc/${server.pid}/fd`).length
  const before = countFiles()
  return { ...server, addedFiles: () => countFiles() - before }
}

/** Opens a connection and sends `request`. What comes back gathers in the socket's `received`. */
async function connect(server, request) {
  const { hostname, port } = new URL(server.web)
  const socket = Object.assign(net.connect(port, hostname), { received: '' })
  socket.setEncoding('latin1').on('data', (text) => {
    socket.received += text
  })
  await once(socket, 'connect')
  // A connection that is closed with its request unread is reset.
  socket.on('error', () => {})
  await new Promise((resolve) => socket.write(request, 'latin1', resolve))
  return socket
}

const connectMany = (server, count, request) =>
  Promise.all(Array.from({ length: count }, () => connect(server, request)))
const countOpen = (sockets) => sockets.filter((socket) => !socket.closed).length

async function assertAnswered(socket) {
  await until(() => socket.closed)
  assert.match(socket.received, /^HTTP\/1.1 200 /)
}

async function assertProbesAnswered(server) {
  for (const path of ['/livez', '/healthz', '/readyz', '/metrics']) {
    await assertAnswered(await connect(server, get(path)))
  }
}

/** Returns the gRPC status of a call that ends by itself. */
async function statusOf(server, method) {
  const socket = await connect(server, callOnHouse(method))
  const status = () => socket.received.match(/grpc-status: (\d+)\r/)?.[1]
  await until(() => status() || socket.closed)
  socket.destroy()
  return Number(status())
}

async function fillWithViewers(server) {
  const viewers = await connectMany(server, MOST_CALLS, callOnHouse('Watch'))
  await until(() => viewers.every((viewer) => viewer.received.includes('north')))
  return viewers
}

for (const [name, request, secure] of [
  ['connections that say nothing', ''],
  ['connections that are kept alive', get('/livez', 'keep-alive')],
  ['unfinished headers', get('/livez').slice(0, -2)],
  ['unfinished bodies', callOnHouse('Watch').slice(0, -2)],
  ['unfinished TLS handshakes', '\x16\x03\x01\x02\x00\x01', true],
]) {
  test(`probes and calls are answered among ${name}`, TIME_LIMIT, async (t) => {
    const own = secure && certificate('own')
    const server = await serveCramped(t, ...(own ? ['--tls-cert', own.cert, '--tls-key', own.key] : []))
    const crowd = await connectMany(server, CROWD, request)
    await until(() => countOpen(crowd) <= MOST_CONNECTIONS)
    await assertProbesAnswered(server)
    if (!secure) assert.equal(await statusOf(server, 'GetSession'), 0)
    assert.ok(server.addedFiles() <= MOST_CONNECTIONS, `${server.addedFiles()} files`)
  })
}

test('viewers leave room for probes, and are not displaced', TIME_LIMIT, async (t) => {
  const server = await serveCramped(t)
  const viewers = await fillWithViewers(server)
  const late = await connectMany(server, CROWD, callOnHouse('Watch'))
  await until(() => countOpen(late) <= MOST_CONNECTIONS - MOST_CALLS)
  await assertProbesAnswered(server)
  assert.ok(server.addedFiles() <= MOST_CONNECTIONS, `${server.addedFiles()} files`)
  assert.equal(await server.metric('viewers'), MOST_CALLS)
  assert.equal(server.logged('http-connections-full').length, 1)

  server.edit('house', [{ create: { id: 'newcomer', group: {} } }])
  await until(() => viewers.every((viewer) => viewer.received.includes('newcomer')))
})

test('a call that finds no room is told to retry, and succeeds once a viewer leaves', TIME_LIMIT, async (t) => {
  const server = await serveCramped(t)
  const viewers = await fillWithViewers(server)
  assert.equal(await statusOf(server, 'GetSession'), 14)
  viewers[0].destroy()
  await until(async () => (await statusOf(server, 'GetSession')) === 0)
})

test('a probe is not displaced by a burst of connections around it', TIME_LIMIT, async (t) => {
  const server = await serveCramped(t)
  await fillWithViewers(server)
  // The connections queue up while the server is stopped, so that it finds them all at once.
  process.kill(server.pid, 'SIGSTOP')
  await connectMany(server, CROWD, '')
  const probe = await connect(server, get('/livez'))
  await connectMany(server, MOST_CONNECTIONS, '')
  process.kill(server.pid, 'SIGCONT')
  await assertAnswered(probe)
})
