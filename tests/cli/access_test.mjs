// Tokens, tenants and TLS.
import assert from 'node:assert/strict'
import { createHmac } from 'node:crypto'
import { copyFileSync } from 'node:fs'
import { test } from 'node:test'
import { BRICKS } from './furniture.mjs'
import {
  assertFails,
  certificate,
  GRPCURL,
  HOUSE,
  LINTEL,
  newFolder,
  output,
  run,
  SERVICE,
  scratch,
  serve,
  until,
} from './harness.mjs'
import { writeAssets } from './models.mjs'

const KEY = 'a signing key of more than 32 characters'
const secret = (tenant, right) => `secret-of-${tenant}-to-${right}`
const tokenLine = (tenant, right) => `token ${secret(tenant, right)} ${tenant} ${right}\n`
const TOKENS =
  tokenLine('oak', 'view') + tokenLine('oak', 'edit') + tokenLine('oak', 'admin') + tokenLine('elm', 'admin')
const ADMIN = ['--token', secret('oak', 'admin')]

async function serveOak(t, tokens = TOKENS) {
  const server = await serve(t, [
    '--data',
    newFolder(),
    '--assets',
    writeAssets(newFolder(), { 'bricks.png': BRICKS }),
    '--tokens',
    scratch('tokens', tokens),
    '--signing-key',
    scratch('key', `${KEY}\n`),
  ])
  server.output('session', 'create', '--id', 's', ...ADMIN)
  server.as = (token, method, request = { sessionId: 's' }) => {
    const flags = token ? ['-H', `authorization: Bearer ${token}`] : []
    if (method !== 'Watch') return server.call(method, request, ...flags)
    // It never ends by itself.
    const result = server.call(method, request, ...flags, '-max-time', '1')
    return result.reply.reset ? { code: 'OK' } : result
  }
  return server
}

function sign(claims, key = KEY, alg = 'HS256') {
  const text = [{ alg }, claims].map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.')
  return `${text}.${alg === 'none' ? '' : createHmac('sha256', key).update(text).digest('base64url')}`
}

// The right that each needs, whether a token for the session will do, and its request.
const s = { sessionId: 's' }
const RPCS = {
  CreateSession: ['edit', false, {}],
  ForkSession: ['edit', false, s],
  GetSession: ['view', true, s],
  ListSessions: ['view', false, {}],
  UpdateSession: ['admin', false, s],
  CreateToken: ['edit', false, { ...s, right: 'RIGHT_EDIT' }],
  Apply: ['edit', true, { ...s, clientId: 'c', sequence: 1 }],
  Edit: ['edit', true, s],
  Sync: ['edit', true, { ...s, file: btoa('{"nodes":[]}') }],
  ReadInverse: ['edit', true, { ...s, clientId: 'c', sequence: 1 }],
  Watch: ['view', true, s],
  Query: ['view', true, s],
  UpdateClock: ['edit', true, s],
  ComputeQuantities: ['view', true, s],
  FindRooms: ['view', true, s],
  FindClashes: ['view', true, s],
  CheckScene: ['view', true, s],
  DescribeScene: ['view', true, s],
  CheckPlacement: ['view', true, { ...s, node: { level: {} } }],
  CastRay: ['view', true, { ...s, direction: { y: -1 } }],
  ReadImage: ['view', true, { uri: '/bricks.png' }],
  ListSystems: ['view', true, {}],
  ListPlugins: ['view', true, {}],
  Upload: ['edit', true, {}],
  Export: ['view', true, { ...s, format: 'FORMAT_GLB' }],
  Build: ['edit', false, { format: 'FORMAT_GLB', data: btoa('{"nodes":[]}') }],
  DeleteSession: ['admin', false, s],
}

test('every RPC against no token, a wrong one, too weak a right and another tenant', async (t) => {
  const server = await serveOak(t)
  const methods = output(GRPCURL, ['-plaintext', server.address, 'list', SERVICE]).match(/\w+$/gm)
  assert.deepEqual(methods.sort(), Object.keys(RPCS).sort())
  const signed = server.output('session', 'token', 's', '--edit', ...ADMIN)
  const elsewhere = server.output('session', 'token', server.output('session', 'create', ...ADMIN), '--edit', ...ADMIN)
  const rights = ['view', 'edit', 'admin']
  for (const [method, [right, signedWillDo, request]] of Object.entries(RPCS)) {
    const expect = (token, code) =>
      assert.equal(server.as(token, method, request).code, code, `${method} with ${token}`)
    expect('', 'Unauthenticated')
    expect(`${secret('oak', 'admin')}x`, 'Unauthenticated')
    for (const weak of rights.slice(0, rights.indexOf(right))) expect(secret('oak', weak), 'PermissionDenied')
    expect(secret('elm', 'admin'), request.sessionId ? 'NotFound' : 'OK')
    expect(signed, signedWillDo ? 'OK' : 'PermissionDenied')
    if (request.sessionId || !signedWillDo) expect(elsewhere, 'PermissionDenied')
    expect(secret('oak', right), 'OK')
  }
  assert.doesNotMatch(server.stderr(), /secret-of|eyJ/)
})

test('tenants have their own ids, lists, uploads and quotas', async (t) => {
  const server = await serveOak(t, `${TOKENS}quota elm sessions=1 total-bytes=1K`)
  const elm = secret('elm', 'admin')
  assert.deepEqual(server.as(elm, 'ListSessions', {}).reply, {})
  const { upload_id: uploadId } = server.as(secret('oak', 'edit'), 'Upload', { data: 'e30=' }).reply
  assert.equal(server.as(elm, 'CreateSession', { uploadId }).code, 'NotFound')
  assertFails(server.run('session', 'create', HOUSE, '--token', elm), /quota total-bytes/)
  assert.equal(server.as(elm, 'CreateSession').code, 'OK')
  assertFails(server.run('session', 'create', '--token', elm), /quota sessions/)
  assert.equal(server.edit('s', [], '--token', elm).revision, '1')
  assert.equal(server.edit('s', [], ...ADMIN).revision, '1')
  server.output('session', 'create', HOUSE, ...ADMIN)
})

test('a signed token must be whole, current and ours', async (t) => {
  const server = await serveOak(t)
  const now = Math.floor(Date.now() / 1000)
  const claims = { tenant: 'oak', session: 's', right: 'view', exp: now + 600 }
  assert.equal(server.as(sign(claims), 'GetSession').code, 'OK')
  assert.equal(server.as(sign(claims), 'Apply').code, 'PermissionDenied')
  assert.match(server.as(sign({ ...claims, exp: now - 1 }), 'GetSession').message, /has expired/)
  const { instance } = server.as(sign(claims), 'GetSession').reply
  for (const more of [{ aud: 'lintel' }, { aud: ['another', 'lintel'] }, { iat: now - 30 }, { instance }]) {
    assert.equal(server.as(sign({ ...claims, ...more }), 'GetSession').code, 'OK', JSON.stringify(more))
  }
  const changes = [
    { exp: undefined },
    { exp: 'never' },
    { session: '' },
    { right: 'admin' },
    { tenant: 'ash' },
    { nbf: now + 600 },
    { aud: 'another' },
    { aud: ['one', 'another'] },
    { instance: 'earlier' },
    { iat: now - 600 },
  ]
  for (const token of [
    sign(claims, `${KEY}!`),
    sign(claims, KEY, 'none'),
    'a.b.c',
    ...changes.map((change) => sign({ ...claims, ...change })),
  ]) {
    assert.equal(server.as(token, 'GetSession').code, 'Unauthenticated', token)
  }
  const viewer = server.start('watch', 's', '--token', server.output('session', 'token', 's', '--ttl', '3s', ...ADMIN))
  await viewer.nextLine()
  assert.equal(await viewer.exited, 1)
  assert.match(viewer.stderr(), /has expired/)
})

test('a signed token ends with its session, and with the token that made it', async (t) => {
  const server = await serveOak(t)
  const tokenBy = (right) => server.output('session', 'token', 's', '--edit', '--token', secret('oak', right))
  const ofEarlierSession = tokenBy('admin')
  server.output('session', 'delete', 's', ...ADMIN)
  server.output('session', 'create', '--id', 's', ...ADMIN)
  for (const [method, request] of [['Apply'], ['Upload', {}], ['ReadImage', { uri: '/bricks.png' }]]) {
    assert.match(server.as(ofEarlierSession, method, request).message, /Unauthenticated.*earlier session/s)
  }

  const [kept, revoked] = ['admin', 'edit'].map(tokenBy)
  const viewer = server.start('watch', 's', '--token', revoked)
  await viewer.nextLine()
  scratch('tokens', TOKENS.replace(tokenLine('oak', 'edit'), ''))
  assert.equal(await viewer.exited, 1)
  assert.equal(server.as(revoked, 'Apply').code, 'Unauthenticated')
  assert.equal(server.as(kept, 'Apply').code, 'OK')
  scratch('tokens', TOKENS.replace('oak admin', 'oak view'))
  await until(() => server.as(kept, 'Apply').code === 'Unauthenticated')
})

test('tokens reload, which ends revoked streams; a faulty file changes nothing', async (t) => {
  const server = await serveOak(t)
  const viewer = server.start('watch', 's', '--token', secret('oak', 'view'))
  await viewer.nextLine()
  scratch('tokens', `${secret('oak', 'new')} oak view`)
  await until(() => server.logged('tokens-not-reloaded').length === 1)
  assert.equal(server.as(secret('oak', 'view'), 'GetSession').code, 'OK')
  scratch('tokens', `token ${secret('oak', 'new')} oak view`)
  assert.equal(await viewer.exited, 1)
  assert.equal(server.as(secret('oak', 'new'), 'GetSession').code, 'OK')
  assert.doesNotMatch(server.stderr(), /secret-of/)
})

test('listening beyond loopback needs tokens or --insecure', async (t) => {
  // The port is taken, so nothing is exposed even when it is allowed.
  const taken = (await serve(t, ['--in-memory'])).address.replace('127.0.0.1', '0.0.0.0')
  const listen = (flag, ...more) => run(LINTEL, ['serve', '--in-memory', '--log-level=error', flag, taken, ...more])
  for (const [flag, other] of [
    ['--listen', '--http=127.0.0.1:0'],
    ['--http', '--listen=127.0.0.1:0'],
  ]) {
    assertFails(listen(flag, other), /--tokens FILE, or allow it with --insecure/)
    assert.match(listen(flag, other, '--insecure').stderr, /^error: cannot listen/m)
    assert.match(listen(flag, other, '--tokens', scratch('tokens', TOKENS)).stderr, /^error: cannot listen/m)
  }
})

test('TLS, with a certificate that is replaced while the server runs', async (t) => {
  const [first, second] = [certificate('first'), certificate('second')]
  assertFails(
    run(LINTEL, ['serve', '--in-memory', '--log-level=error', '--tls-cert', first.cert, '--tls-key', scratch('none')]),
    /cannot read/,
  )
  const server = await serve(t, ['--in-memory', '--tls-cert', first.cert, '--tls-key', first.key])
  const list = (...flags) => server.run('session', 'list', ...flags).status
  assert.deepEqual([list('--ca', first.cert), list('--ca', second.cert), list()], [0, 1, 1])
  copyFileSync(second.cert, first.cert)
  copyFileSync(second.key, first.key)
  await until(() => list('--ca', second.cert) === 0)
})

test('mutual TLS admits only the clients that it trusts', async (t) => {
  const [own, friend, stranger] = ['own', 'friend', 'stranger'].map(certificate)
  const server = await serve(t, [
    '--in-memory',
    '--tls-cert',
    own.cert,
    '--tls-key',
    own.key,
    '--tls-client-ca',
    friend.cert,
  ])
  const list = (who) =>
    server.run('session', 'list', '--ca', own.cert, ...(who ? ['--cert', who.cert, '--key', who.key] : [])).status
  assert.deepEqual([list(friend), list(stranger), list()], [0, 1, 1])
})
