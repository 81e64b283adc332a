// A message in the reader's language, with its {fields} filled in. catalogue.py puts WORDS before this.
const _ = (message, fields) => (WORDS[message] ?? message).replace(/{(\w+)}/g, (_field, name) => fields[name]);
