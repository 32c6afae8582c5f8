extends "api_case.gd"
## Makes every change to the public API a deliberate one.

const Snapshot := preload("snapshot.gd")


func test_the_public_api_is_as_recorded():
	var recorded = read_lines(Snapshot.PATH)
	var actual = "\n".join(Snapshot.describe()).split("\n", false)
	var changes = lines_not_in(recorded, actual, "- ") + lines_not_in(actual, recorded, "+ ")
	expect_none(changes, "The API has changed. If that is meant, run: " + Snapshot.HOW_TO_UPDATE)
