// No build can hold up its session's edits, other sessions or the server's end, and work ends when nobody needs it.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { assertFails, EXAMPLE, jsonFile, newFolder, run, scratch, until } from './harness.mjs'
import { BOX, base64Of, creating, misbehaving, SLOW_LINTEL, serveCapped, startBuilding, times } from './misbehaving.mjs'

const MEND = [{ delete: { id: 'bad' } }]
const idsOf = ({ nodes }) => nodes.map(({ id }) => id).sort()

for (const name of ['slow', 'stubborn']) {
  test(`while a ${name} node builds, its scene can be edited, saved, forked and deleted`, async (t) => {
    const server = await serveCapped(t, '--data', newFolder(), '--stuck-time', '1s')
    await startBuilding(server, name)
    const waiting = server.start('export', 's', '-o', scratch('never.glb'))
    assert.equal(server.edit('s', creating({ id: 'more', box: {} })).revision, '2')
    assert.deepEqual(idsOf(server.saved('s')), ['bad', 'box', 'more'])
    assert.equal(server.call('ForkSession', { sessionId: 's', forkId: 'f' }, '-max-time', '2').code, 'DeadlineExceeded')
    assert.deepEqual(idsOf(server.saved('f')), ['bad', 'box', 'more'])
    for (const probe of ['/livez', '/healthz', '/readyz']) assert.equal((await server.get(probe)).status, 200)
    server.output('session', 'delete', 's')
    assert.equal(await waiting.exited, 1)
    assert.match(waiting.stderr(), /was deleted|no session/)
    if (name === 'slow') await server.untilBuilding(0)
  })

  test(`a ${name} node holds up neither SIGTERM nor the next start, and is not blamed`, async (t) => {
    const data = newFolder()
    const server = await serveCapped(t, '--data', data)
    await startBuilding(server, name)
    const editor = server.startCall('Apply', { sessionId: 's', wait: true, edits: creating({ id: 'more', box: {} }) })
    await until(() => server.show('s').revision === '2')
    assert.equal(await server.stop(), 0)
    assert.equal(await editor.exited, 0, 'a batch that is stored is answered')
    const next = await serveCapped(t, '--data', data)
    assert.deepEqual(next.logged('session-suspected'), [])
    assert.equal(next.edit('s', MEND).revision, '3')
    next.output('export', 's', '-o', scratch('mended.glb'))
  })
}

test('an edit that mends a slow node reaches viewers, and gets its own warnings', async (t) => {
  const server = await serveCapped(t, '--in-memory')
  const viewer = await startBuilding(server, 'slow')
  const { reply } = server.call('Apply', {
    sessionId: 's',
    wait: true,
    edits: [...MEND, ...creating({ id: 'r', roof: {} })],
  })
  assert.deepEqual(
    reply.raised.map(({ code }) => code),
    ['no-segments'],
  )
  assert.equal((await viewer.next()).revision, '2')
})

test('on one stream, a later batch mends the build that an earlier one waits for, and replies keep their order', async (t) => {
  const server = await serveCapped(t, '--in-memory')
  server.create('s', [BOX])
  const editor = server.startCall('Edit')
  editor.stdin.end(
    [{ wait: true, edits: creating(misbehaving('slow')) }, { edits: MEND }, {}]
      .map((batch) => JSON.stringify({ sessionId: 's', ...batch }))
      .join(''),
  )
  const lines = []
  while (lines.length < 9) lines.push(await editor.nextLine())
  assert.deepEqual(lines.join('').match(/\d+/g), ['1', '2', '3'])
})

test('a long build finishes though edits keep coming', async (t) => {
  const server = await serveCapped(t, '--in-memory')
  const viewer = await startBuilding(server, 'slow 1.5')
  let update
  viewer.next().then((first) => {
    update = first
  })
  await until(() => server.edit('s', []) && update)
  assert.match(JSON.stringify(update), /"bad"/)
})

test('a build rests while nobody needs it, and goes on for the next reader', async (t) => {
  const server = await serveCapped(t, '--in-memory')
  server.create('s', [BOX])
  server.edit('s', creating(misbehaving('slow')))
  await server.untilBuilding(0)
  const reader = server.start('export', 's', '-o', scratch('never.glb'))
  await server.untilBuilding(1)
  await reader.stop('SIGKILL')
  await server.untilBuilding(0)
})

test('more slow sessions than there are threads for them do not keep a long build from finishing', async (t) => {
  const server = await serveCapped(t, '--in-memory', '--threads=1')
  for (const id of times(5, (i) => `s${i}`)) {
    server.create(id, [BOX])
    await server.watch(id)
    server.edit(id, creating(misbehaving('slow')))
  }
  server.create('honest', [misbehaving('slow 0.5')])
  server.output('export', 'honest', '-o', scratch('honest.glb'))
})

test('a node that takes too long gets a warning and no mesh, and the rest is built', async (t) => {
  const scene = jsonFile({ nodes: [misbehaving('slow'), misbehaving('slow 0.01', 'quick')] })
  const warning = /bad: it is not built, since slow.build went past the limit max-node-seconds: 0.3 /
  const built = run(SLOW_LINTEL, ['build', scene, '-o', scratch('rest.glb'), '--max-node-seconds=0.3'])
  assert.equal(built.status, 0)
  assert.match(built.stderr, warning)
  assert.match(built.stdout, / 12 triangles/)
  const server = await serveCapped(t, '--in-memory', '--max-node-seconds=0.3')
  assert.match(server.run('session', 'create', scene, '--id', 's').stderr, warning)
  assert.match(server.run('export', 's', '-o', scratch('rest.glb')).stderr, warning)
  const { reply } = server.call('Apply', {
    sessionId: 's',
    wait: true,
    edits: [{ update: { node: { id: 'bad', name: 'good' } } }],
  })
  assert.deepEqual(
    reply.cleared.map(({ code }) => code),
    ['too-slow'],
  )
})

const SLOW_SCENE = { nodes: [misbehaving('slow')] }
for (const [method, count, request] of [
  ['Build', 8, { format: 'FORMAT_GLB', data: base64Of(SLOW_SCENE) }],
  ['CreateSession', 32, { file: base64Of(SLOW_SCENE) }],
  ['Apply', 10, { sessionId: 's', dryRun: true, wait: true, edits: creating(misbehaving('slow')) }],
]) {
  test(`${count} slow calls of ${method} hold up no edit or export, and end when their callers leave`, async (t) => {
    // No more conversions run at once than there are threads.
    const server = await serveCapped(t, '--in-memory', '--threads=4')
    server.create('s', [BOX])
    const callers = times(count, () => server.startCall(method, request))
    if (method === 'CreateSession') await until(async () => (await server.metric('sessions')) === count + 1)
    await until(async () => (await server.metric('jobs_running')) >= 4)
    assert.equal(server.call('Apply', { sessionId: 's', wait: true }).reply.revision, '1')
    server.output('export', 's', '-o', scratch('box.glb'))
    await Promise.all(callers.map((caller) => caller.stop('SIGKILL')))
    await until(async () => (await server.metric('jobs_running')) === 0)
    assert.equal(server.call('Build', { format: 'FORMAT_GLB', data: base64Of({ nodes: [BOX] }) }).code, 'OK')
  })
}

test('only the build that crashes is blamed, and an edit mends its quarantined session', async (t) => {
  const data = newFolder()
  const provocations = [
    (server) =>
      server.create('guilty', [BOX]) &&
      server.startCall('Apply', { sessionId: 'guilty', edits: creating(misbehaving('crash')) }),
    (server) => server.start('watch', 'guilty'),
  ]
  for (const [i, provoke] of provocations.entries()) {
    const server = await serveCapped(t, '--data', data)
    if (i === 0) await startBuilding(server, 'slow')
    server.start('watch', 's')
    await server.untilBuilding(1)
    provoke(server)
    assert.equal(await server.exited, 'SIGABRT')
  }
  const server = await serveCapped(t, '--data', data)
  assert.deepEqual(
    ['s', 'guilty'].map((id) => server.show(id).state),
    ['STATE_ACTIVE', 'STATE_QUARANTINED'],
  )
  assertFails(server.run('watch', 'guilty'), /quarantined/)
  assert.deepEqual(idsOf(server.saved('guilty')), ['bad', 'box'])
  assert.equal(server.call('Apply', { sessionId: 'guilty', wait: true, edits: MEND }).reply.revision, '2')
  assert.equal(server.show('guilty').state, 'STATE_ACTIVE')
  server.output('export', 'guilty', '-o', scratch('mended.glb'))
})

test('edits that do not mend a session lift its quarantine only so often', async (t) => {
  const data = newFolder()
  for (let crashes = 0; crashes < 5; crashes++) {
    const server = await serveCapped(t, '--data', data)
    if (crashes === 0) server.create('s', [BOX])
    server.call('Apply', { sessionId: 's', edits: creating(misbehaving('crash', `bad${crashes}`)) })
    server.startCall('Watch', { sessionId: 's' })
    assert.equal(await server.exited, 'SIGABRT')
  }
  const server = await serveCapped(t, '--data', data)
  const { reply } = server.call('Apply', {
    sessionId: 's',
    wait: true,
    edits: times(5, (i) => ({ delete: { id: `bad${i}` } })),
  })
  assert.match(reply.raised[0].message, /quarantined/)
  assertFails(server.run('watch', 's'), /quarantined/)
  server.output('session', 'update', 's', '--lift-quarantine')
  server.output('export', 's', '-o', scratch('mended.glb'))
})

test('a crash in a dry run or in Build blames no session', async (t) => {
  const data = newFolder()
  for (const [method, request] of [
    ['Apply', { sessionId: 'idle', dryRun: true, wait: true, edits: creating(misbehaving('crash')) }],
    ['Build', { format: 'FORMAT_GLB', data: base64Of({ nodes: [misbehaving('crash')] }) }],
  ]) {
    const server = await serveCapped(t, '--data', data)
    assert.deepEqual(server.logged('session-suspected'), [])
    if (method === 'Apply') server.create('idle', [BOX])
    await startBuilding(server, 'slow', method)
    server.startCall(method, request)
    assert.equal(await server.exited, 'SIGABRT')
  }
  assert.deepEqual((await serveCapped(t, '--data', data)).logged('session-suspected'), [])
})

test('a render ends when its caller leaves', async (t) => {
  const server = await serveCapped(t, '--in-memory', '--max-questions=1')
  server.output('session', 'create', EXAMPLE, '--id', 's')
  // This would take half a minute, and holds the server's only place for an export.
  const options = { width: 4096, height: 4096, samples: 32 }
  const { code } = server.call('Export', { sessionId: 's', format: 'FORMAT_PNG', options }, '-max-time', '1')
  assert.equal(code, 'DeadlineExceeded')
  await until(() => server.run('export', 's', '-o', scratch('small.png'), '--size=8x8').status === 0)
})
