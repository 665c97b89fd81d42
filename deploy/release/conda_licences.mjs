// usage: conda_licences.mjs ENVIRONMENT INSTALLER FOLDER FILE...
//
// Writes to FOLDER the licence of each conda package that owns one of the files.

import { execFileSync } from 'node:child_process'
import { existsSync, globSync, mkdtempSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, relative } from 'node:path'
import { writeNotice } from './notice.mjs'

const [environment, installer, folder, ...files] = process.argv.slice(2)

const INSTALLED_LICENCE = /(^|\/)share\/(licenses\/|doc\/[^/]+\/(LICEN[CS]E|COPYING))/
// SQLite's authors disclaim copyright, so its package has no text.
const PUBLIC_DOMAIN = 'blessing'

const read = (path) => readFileSync(path, 'utf8')
const find = (cwd, pattern) => globSync(pattern, { cwd }).map((path) => join(cwd, path))
const packagesOf = (prefix) => find(prefix, 'conda-meta/*.json').map((path) => JSON.parse(read(path)))

function ownerOf(file, packages) {
  const path = relative(realpathSync(environment), realpathSync(file))
  const owner = packages.find((record) => record.files.includes(path))
  if (!owner) throw new Error(`no package owns ${file}, so its licence is unknown`)
  return owner
}

// Most licences stay in the installer's cache. If that was cleaned, installing the package again refills it.
function unpacked(record) {
  if (existsSync(join(record.extracted_package_dir, 'info'))) return record.extracted_package_dir
  console.error(`Fetching ${record.name} again, for its licence`)
  const scratch = mkdtempSync(join(tmpdir(), 'lintel-'))
  try {
    execFileSync(installer, ['create', '--yes', '--quiet', '--prefix', join(scratch, 'env'), record.url])
    return packagesOf(join(scratch, 'env')).find(({ name }) => name === record.name).extracted_package_dir
  } finally {
    rmSync(scratch, { recursive: true })
  }
}

function textsOf(record) {
  if (record.license === PUBLIC_DOMAIN) return ['It is in the public domain.\n']
  const installed = record.files.filter((path) => INSTALLED_LICENCE.test(path)).map((path) => join(environment, path))
  const paths = [...find(unpacked(record), 'info/licenses/**').sort(), ...installed]
  return paths.filter((path) => statSync(path).isFile()).map(read)
}

// One project's release may be split into packages, of which only the one that requires the others has the text.
function wholesOf({ name, version, build, license }, packages) {
  return packages.filter(
    (whole) =>
      whole.version === version && whole.license === license && whole.depends.includes(`${name} ${version} ${build}`),
  )
}

const packages = packagesOf(environment)
for (const record of new Set(files.map((file) => ownerOf(file, packages)))) {
  const texts = textsOf(record)
  writeNotice(folder, record.name, record, texts.length > 0 ? texts : wholesOf(record, packages).flatMap(textsOf))
}
