// A client on the official TypeScript SDK. It starts the command in its arguments, makes the calls that its
// standard input lists as JSON, and prints the server's tools and the results as JSON.
import { createRequire } from 'node:module'
import { json } from 'node:stream/consumers'

const require = createRequire(`${process.env.SDK_MODULES}/`)
const { Client } = require('@modelcontextprotocol/sdk/client/index.js')
const { StdioClientTransport } = require('@modelcontextprotocol/sdk/client/stdio.js')

const [command, ...args] = process.argv.slice(2)
const client = new Client({ name: 'test', version: '1' })
await client.connect(new StdioClientTransport({ command, args, env: process.env }))
const { tools } = await client.listTools()
const results = []
for (const [name, values] of await json(process.stdin)) results.push(await client.callTool({ name, arguments: values }))
await client.close()
console.log(JSON.stringify({ tools, results }))
