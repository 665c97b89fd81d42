// usage: node room.mjs [ADDRESS]. Makes a room with a door, and saves it as room.glb.
import { writeFile } from 'node:fs/promises'
import { Client } from '@lintel/client'

const session = await new Client(process.argv[2]).createSession({ ephemeral: true })
const points = [{}, { x: 5 }, { x: 5, z: 4 }, { z: 4 }]
await session.apply([
  { create: { id: 'ground', level: {} } },
  { makeRoom: { id: 'hall', parent: 'ground', outline: { points } } },
  { create: { id: 'door', parent: 'hall_wall_1', transform: { position: { x: 2, y: 1.05 } }, door: {} } },
])
const { data } = await session.export()
await writeFile('room.glb', data)
await session.delete()
