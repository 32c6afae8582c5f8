extends TestCase
## Every relative link, anchor and picture of the manual leads somewhere, as GitHub resolves them.

var _fence := RegEx.create_from_string("(?ms)^ *```.*?^ *```")
var _code := RegEx.create_from_string("`[^`]*`")
var _link := RegEx.create_from_string('\\]\\(([^)\\s]+)[^)]*\\)|(?:src|href)="([^"]+)"')
var _link_target := RegEx.create_from_string("\\]\\([^)]*\\)")
var _heading := RegEx.create_from_string("(?m)^#{1,6} +(.+?) *$")
var _html_anchor := RegEx.create_from_string('<a id="([^"]+)"')
var _tag := RegEx.create_from_string("<[^>]*>")
var _punctuation := RegEx.create_from_string("[^\\p{L}\\p{N}_ -]")
var _scheme := RegEx.create_from_string("^[a-z]+:")

var _manual := OS.get_environment("INTERACTION_MANUAL").simplify_path()
var _anchors := {}


func test_every_link_resolves():
	var pages := _find_pages()
	expect_more(pages.size(), 1, "pages in INTERACTION_MANUAL")
	var faults := PackedStringArray()
	for page in pages:
		for link in _find_links(FileAccess.get_file_as_string(page)):
			var fault := _find_fault(page, link)
			if fault:
				faults.append("%s links to %s: %s" % [_shorten(page), link, fault])
	verdict.check(faults.is_empty(), "\n".join(faults))


func test_every_picture_is_used():
	var used := {}
	for page in _find_pages():
		for link in _find_links(FileAccess.get_file_as_string(page)):
			used[_resolve(page, link)] = true
	for picture in _find_files(_manual.path_join("images")):
		expect(picture in used, "a page to show %s" % _shorten(picture))


func test_anchors_are_made_as_on_github():
	var page := "# Two players, one `item_id`\n## A [gun](gun.md)\n## A gun\n```\n# Code\n```\n"
	var anchors := _find_anchors(page + '| <a id="mass"></a> |')
	expect_eq(anchors, ["two-players-one-item_id", "a-gun", "a-gun-1", "mass"], "anchors")


func test_code_and_other_sites_are_no_links():
	var page := "[`a`](a.md#b) `c[0](d)` ![e](e.png) [f](https://example.com)\n```\ng[0](h)\n```\n"
	expect_eq(_find_links(page), ["a.md#b", "e.png"], "links")


func test_a_broken_link_is_found():
	var page := _manual.path_join("troubleshooting.md")
	expect_eq(_find_fault(page, "#online"), "", "the fault of a good link")
	expect_eq(_find_fault(page, "#nowhere"), "no such anchor")
	expect_eq(_find_fault(page, "nowhere.md"), "no such file")


func _find_pages() -> Array[String]:
	if _manual.is_empty():
		return []
	var pages := _find_files(_manual).filter(func(path: String): return path.ends_with(".md"))
	pages.append(_manual.get_base_dir().path_join("README.md"))
	return pages


func _find_files(folder: String) -> Array[String]:
	var paths: Array[String] = []
	for file in DirAccess.get_files_at(folder):
		paths.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		paths.append_array(_find_files(folder.path_join(inner)))
	return paths


func _find_links(markdown: String) -> Array[String]:
	var links: Array[String] = []
	for found in _link.search_all(_code.sub(_fence.sub(markdown, "", true), "", true)):
		var link := found.get_string(1) + found.get_string(2)
		if not _scheme.search(link):
			links.append(link)
	return links


func _find_anchors(markdown: String) -> Array[String]:
	var prose := _fence.sub(markdown, "", true)
	var anchors: Array[String] = []
	var counts := {}
	for found in _heading.search_all(prose):
		var words := _tag.sub(_link_target.sub(found.get_string(1), "", true), "", true)
		var anchor := _punctuation.sub(words.to_lower(), "", true).replace(" ", "-")
		var earlier: int = counts.get(anchor, 0)
		counts[anchor] = earlier + 1
		anchors.append("%s-%d" % [anchor, earlier] if earlier else anchor)
	for found in _html_anchor.search_all(prose):
		anchors.append(found.get_string(1))
	return anchors


## What is wrong with a link, or nothing.
func _find_fault(page: String, link: String) -> String:
	var path := _resolve(page, link)
	if not FileAccess.file_exists(path) and not DirAccess.dir_exists_absolute(path):
		return "no such file"
	if "#" not in link or not path.ends_with(".md"):
		return ""
	if path not in _anchors:
		_anchors[path] = _find_anchors(FileAccess.get_file_as_string(path))
	return "" if link.get_slice("#", 1).uri_decode() in _anchors[path] else "no such anchor"


func _resolve(page: String, link: String) -> String:
	var file := link.get_slice("#", 0).uri_decode()
	return page.get_base_dir().path_join(file).simplify_path() if file else page


func _shorten(path: String) -> String:
	return path.trim_prefix(_manual.get_base_dir() + "/")
