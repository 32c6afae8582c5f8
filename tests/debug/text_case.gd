extends UseCase
## Checks text by the facts in it, so that its wording may change.


func expect_words(text: String, words: Array) -> void:
	for word in words:
		expect(text.contains(str(word)), "'%s' in '%s'" % [word, text])
