extends "command.gd"
## Makes the pages of [code]docs/reference[/code] from the editor's help.

const Catalog := preload("model/catalog.gd")
const Index := preload("reference/index.gd")
const Markdown := preload("reference/markdown.gd")
const Names := preload("reference/names.gd")
const Page := preload("reference/page.gd")

const USAGE := """Usage: --script res://api/generate_reference.gd -- OPTION...
  --out=DIR     Writes the pages into DIR
  --check=DIR   Fails unless DIR has exactly those pages
  --names=FILE  Fails if a table in FILE has a name that the API lacks"""

var _classes := Catalog.load_classes()


func _run() -> void:
	var tasks := {"--out": _write_pages, "--check": _compare_pages, "--names": _check_names}
	var arguments := OS.get_cmdline_user_args()
	if arguments.is_empty():
		_check(false, USAGE)
	for argument in arguments:
		var parts := argument.split("=", false, 1)
		if parts.size() != 2 or parts[0] not in tasks:
			_check(false, "Unknown argument %s\n%s" % [argument, USAGE])
			return
		tasks[parts[0]].call(parts[1])


func _make_pages() -> Dictionary:
	var pages := {Index.FILE: Index.write(_classes)}
	for name in _classes:
		pages[Markdown.file_of(name)] = Page.new(_classes, name).write()
	return pages


func _write_pages(folder: String) -> void:
	var pages := _make_pages()
	for file: String in pages:
		_write(folder.path_join(file), pages[file])


func _compare_pages(folder: String) -> void:
	if not _check(DirAccess.dir_exists_absolute(folder), "There is no folder %s." % folder):
		return
	var pages := _make_pages()
	for file: String in pages:
		var is_current: bool = (
			FileAccess.get_sha256(folder.path_join(file)) == pages[file].sha256_text()
		)
		_check(is_current, "%s is missing or out of date." % file)
	for file in DirAccess.get_files_at(folder):
		_check(file in pages, "%s is the page of no class." % file)


func _check_names(path: String) -> void:
	if _check(FileAccess.file_exists(path), "There is no file %s." % path):
		var unknown := Names.find_unknown(FileAccess.get_file_as_string(path), _classes)
		_check(unknown.is_empty(), "%s has unknown names: %s" % [path, ", ".join(unknown)])
