def marked(word, mark):
    return word + mark
