extends "api_case.gd"
## The generator of [code]docs/reference[/code].

const Index := preload("reference/index.gd")
const Markdown := preload("reference/markdown.gd")
const Names := preload("reference/names.gd")
const Page := preload("reference/page.gd")


func test_help_becomes_markdown():
	var markdown = Markdown.new(Catalog.load_classes(), "Dock")
	var engine = "https://docs.godotengine.org/en/4.6/classes/class_node.html"
	var samples = {
		"A * <b> [b]bold[/b] [param a_b]": r"A \* \<b> **bold** `a_b`",
		'One. [br][br] [code]"[E] Open"[/code]': 'One.\n\n`"[E] Open"`',
		"[method undock]": "[`undock()`](#undock)",
		"[constant InteractorNode.SEARCH_RAY]":
		"[`InteractorNode.SEARCH_RAY`](InteractorNode.md#search_ray)",
		"[method Node._input]": "[`Node._input()`](%s#class-node-private-method-input)" % engine,
	}
	for help in samples:
		expect_eq(markdown.paragraphs(help), samples[help])


func test_every_member_and_every_link_has_its_place():
	var classes = Catalog.load_classes()
	var pages = {Index.FILE: Index.write(classes)}
	for name in classes:
		pages[Markdown.file_of(name)] = Page.new(classes, name).write()
		for member in classes[name].members:
			var anchor = Markdown.anchor_of(member.kind, member.name)
			expect(_has_anchor(pages[Markdown.file_of(name)], anchor), member.name)
	var links = RegEx.create_from_string(r"\]\((\w[\w.]*\.md)?(?:#([\w-]+))?\)")
	for file in pages:
		for link in links.search_all(pages[file]):
			var page = pages.get(link.get_string(1) if link.get_string(1) else file, "")
			var anchor = link.get_string(2)
			expect(page and (not anchor or _has_anchor(page, anchor)), file + link.get_string())


func test_a_default_has_its_unit():
	var page = Page.new(Catalog.load_classes(), "InteractorNode").write()
	for text in ["`3.0` m |", "`0.785398` rad (45°) |", "`0` (Ray) |"]:
		expect(text in page, text)


func test_a_wrong_name_in_a_table_is_noticed():
	var lines = [
		"## `Dock`",
		"| `Theirs` | `undock()`, `shot`, `GripPoint.radius`, `GripPoint.locked`, `Dok` |",
		"| `Theirs` | `RigidBody3D.mass`, `freeze`, `scenes/bow.tscn`, `scenes/axe.tscn` |",
	]
	var unknown = Names.find_unknown("\n".join(lines), Catalog.load_classes())
	expect_eq(unknown, ["shot", "GripPoint.locked", "Dok", "scenes/axe.tscn"])


func _has_anchor(page, anchor):
	return '<a id="%s">' % anchor in page or "### `%s`" % anchor in page
