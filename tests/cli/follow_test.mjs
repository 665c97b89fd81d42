// `lintel sync` follows a running Pascal Editor. The stand-in keeps to that editor's routes.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { test } from 'node:test'
import { LINTEL, serve, start, until } from './harness.mjs'
import { furnishedHouse } from './models.mjs'

/** An editor on loopback with one scene, "flat". With a `token`, it refuses whoever lacks that. */
async function editorOf(t, graph, token) {
  const editor = { graph, version: 1, events: [], streams: new Set(), cursors: [], outage: undefined }
  const answer = (response, status, body, headers) =>
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body))
  const announce = (stream, event) =>
    stream.write(`id: ${event.eventId}\nevent: scene\ndata: ${JSON.stringify(event)}\n\n`)

  function openStream(response, after) {
    response.writeHead(200, { 'content-type': 'text/event-stream; charset=utf-8' }).write('retry: 1000\n\n')
    for (const event of editor.events.filter(({ eventId }) => eventId > after)) announce(response, event)
    editor.cursors.push(after)
    editor.streams.add(response.on('close', () => editor.streams.delete(response)))
  }

  const http = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost')
    const { graph, version, outage } = editor
    if (token && request.headers.authorization !== `Bearer ${token}`) answer(response, 401, { error: 'unauthorized' })
    else if (outage) answer(response, outage, { error: 'rate_limited' })
    else if (pathname === '/api/scenes/flat/events') openStream(response, Number(searchParams.get('after')))
    else if (pathname !== '/api/scenes/flat') answer(response, 404, { error: 'not_found' })
    else answer(response, 200, { id: 'flat', name: 'Flat', version, graph }, { etag: `"${version}"` })
  })
  await once(http.listen(0, '127.0.0.1'), 'listening')
  t.after(() => http.close().closeAllConnections())

  return Object.assign(editor, {
    origin: `http://127.0.0.1:${http.address().port}`,
    dropConnections: () => http.closeAllConnections(),
    /** A save from the browser raises no event. */
    save(graph) {
      editor.graph = graph
      editor.version += 1
    },
    /** A save by one of the editor's tools does. Event ids are shared by all scenes, so they have gaps. */
    saveByTool(graph) {
      editor.save(graph)
      const { version } = editor
      editor.events.push({ eventId: 10 * version, sceneId: 'flat', version, kind: 'apply_patch', graph })
      for (const stream of editor.streams) announce(stream, editor.events.at(-1))
    },
  })
}

function houseWith(thickness) {
  const scene = furnishedHouse()
  scene.nodes.wall_north.thickness = thickness
  return scene
}

async function serveEmpty(t) {
  const server = await serve(t, ['--in-memory'])
  server.output('session', 'create', '--id', 's')
  server.thickness = () => server.saved('s').nodes.find(({ id }) => id === 'wall_north').wall.thickness
  return server
}

test('a session follows every save, through a dropped connection, an outage and a refused save', async (t) => {
  const [editor, server] = await Promise.all([editorOf(t, houseWith(0.2)), serveEmpty(t)])
  const follower = server.start('sync', 's', `${editor.origin}/scene/flat`, '--follow')
  assert.match(await follower.nextLine(), /^revision 1: \d+ edits$/)

  await until(() => editor.streams.size === 1)
  editor.saveByTool(houseWith(0.25))
  assert.equal(await follower.nextLine(), 'revision 2: 1 edit')
  editor.save(houseWith(0.3))
  assert.equal(await follower.nextLine(), 'revision 3: 1 edit')

  editor.dropConnections()
  editor.saveByTool(houseWith(0.35))
  assert.equal(await follower.nextLine(), 'revision 4: 1 edit')
  await until(() => editor.cursors.length === 2)
  assert.deepEqual(editor.cursors, [0, 20], 'the new stream goes on from the last event')

  editor.saveByTool({ nodes: {}, rootNodeIds: [] })
  await until(() => /^warning: .*no nodes/m.test(follower.stderr()))
  assert.equal(server.thickness(), 0.35)

  editor.outage = 429
  await until(() => /^warning: the editor answered 429; trying again/m.test(follower.stderr()))
  editor.save(houseWith(0.4))
  editor.outage = undefined
  assert.equal(await follower.nextLine(), 'revision 5: 1 edit')
  assert.equal(server.thickness(), 0.4)
})

test('one sync needs the right address and token, and says which is wrong', async (t) => {
  const [editor, server] = await Promise.all([editorOf(t, houseWith(0.2), 'secret'), serveEmpty(t)])
  async function sync(path, token) {
    const args = ['sync', 's', editor.origin + path, '--server', server.address]
    const command = start(LINTEL, args, { PASCAL_SCENE_API_TOKEN: token })
    return `${await command.exited} ${command.stderr()}`
  }
  assert.match(await sync('/scene/flat', 'wrong'), /^1 .*401; set PASCAL_SCENE_API_TOKEN/)
  assert.match(await sync('/scene/other', 'secret'), /^1 .*no such scene/)
  assert.match(await sync('/scenes', 'secret'), /^1 .*not the address of a scene/)
  assert.equal(server.show('s').revision, undefined)
  assert.match(await sync('/api/scenes/flat', 'secret'), /^0 /)
  assert.equal(server.thickness(), 0.2)
})
