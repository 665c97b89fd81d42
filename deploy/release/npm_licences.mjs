// usage: npm_licences.mjs PROJECT NODE_MODULES FOLDER
//
// Writes to FOLDER the licence of each npm package that the viewer bundles: those that PROJECT needs when it runs,
// and those that it lists as `bundledInViewer`.

import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeNotice } from './notice.mjs'

const [project, modules, folder] = process.argv.slice(2)

const read = (...path) => readFileSync(join(...path), 'utf8')
const manifestOf = (cwd) => JSON.parse(read(cwd, 'package.json'))

function readAll(cwd, pattern) {
  const paths = globSync(pattern, { cwd }).sort()
  return paths.map((path) => read(cwd, path))
}

const needsOf = (manifest) => Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })

function textsOf(cwd, { license }) {
  const files = readAll(cwd, 'LICEN[CS]E*')
  if (files.length > 0 || !license.includes('Apache-2.0')) return files
  // Buf's packages have their notices only at the head of each source file. The project's own licence is Apache's.
  const heads = readAll(cwd, 'dist/esm/**/*.js').flatMap(
    (source) => source.match(/^\/\/ Copyright.*\n(?:\/\/.*\n)*/) ?? [],
  )
  return heads.length > 0 ? [...heads, read(project, 'LICENSE')] : []
}

// The loop also visits what it adds.
const names = new Set([...needsOf(manifestOf(project)), ...manifestOf(project).bundledInViewer])
for (const name of names) {
  const cwd = join(modules, name)
  const manifest = manifestOf(cwd)
  for (const need of needsOf(manifest)) if (!manifest.peerDependenciesMeta?.[need]?.optional) names.add(need)
  writeNotice(folder, `npm-${name.replace('@', '').replace('/', '-')}`, manifest, textsOf(cwd, manifest))
}

// three.js carries the Basis Universal transcoder without its licence, which is Apache's. It includes Zstandard.
const three = join(modules, 'three')
const libraries = join(three, 'examples/jsm/libs')
writeNotice(
  folder,
  'npm-three-basis',
  { name: 'Basis Universal, from three', version: manifestOf(three).version, license: 'Apache-2.0 AND BSD-3-Clause' },
  [
    read(libraries, 'basis/README.md'),
    read(project, 'LICENSE'),
    read(libraries, 'zstddec.module.js').match(/\/\*\*\s+\* BSD License.*?\*\//s)[0],
  ],
)

// Its copy of ktx-parse lacks a licence too, which is MIT's.
writeNotice(
  folder,
  'npm-three-ktx-parse',
  { name: 'ktx-parse, from three', version: manifestOf(three).version, license: 'MIT' },
  [read(three, 'LICENSE').replace(/^Copyright .*$/m, 'Copyright (c) 2020 Don McCurdy')],
)
