// Shows the reply that questions.py has made for a choice, or for the first case that an answer fits.

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

// "[2, 1/16]" gives two numbers. If a part is no number, there are none.
function numbersIn(text) {
  if (/[²³¹⁰-⁹]/.test(text)) return []; // 5⁸ would be read as 58
  const plain = text.normalize("NFKC").replace(/[−–]/g, "-").replace(/\s*\/\s*/g, "/").replace(/^[\s[(]+|[\s\])]+$/g, "");
  const numbers = plain.split(/\s*[,;、]\s*|\s+/).map((part) => {
    const [over, under = "1", more] = part.split("/");
    return NUMBER.test(over) && NUMBER.test(under) && more === undefined ? over / under : NaN;
  });
  return numbers.every(Number.isFinite) ? numbers : [];
}

function fits(text, { word, values, within, any_numbers, count = values?.length }) {
  if (word) return text.normalize("NFKC").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") === word;
  const numbers = numbersIn(text);
  if (!count) return !any_numbers || numbers.length > 0;
  const near = (number, i) => !values || values[i].some((value) => Math.abs(number - value) <= within[i]);
  return numbers.length === count && numbers.every(near);
}

// Each gives a function that shows an answer with its reply, and calls `answer` when one is given.
function prediction(box, answer) {
  const buttons = [...box.querySelectorAll(":scope > button")];
  for (const button of buttons) button.onclick = () => answer(button.value);
  return (letter) => {
    for (const button of buttons) button.setAttribute("aria-pressed", button.value === letter);
    return buttons.find((button) => button.value === letter)?.nextElementSibling;
  };
}

function exercise(form, answer) {
  const input = form.querySelector("input");
  input.oninput = () => form.querySelector(".reply").replaceChildren(); // it was about other text
  form.onsubmit = (event) => {
    event.preventDefault();
    answer(input.value);
  };
  return (text) => {
    input.value = text;
    const cases = text.trim() ? [...form.querySelectorAll("template")] : [];
    return cases.find(({ dataset }) => fits(text, JSON.parse(dataset.case)));
  };
}

const answerers = [...document.querySelectorAll(".prediction, .exercise")].map((box) => {
  const key = `question ${box.dataset.id}`;
  const reply = (given) => (box.querySelector(".reply").innerHTML = show(given)?.innerHTML ?? "");
  const answer = (given) => {
    keep(key, given);
    reply(given);
  };
  const show = (box.matches("form") ? exercise : prediction)(box, answer);
  reply(String(kept()[key] ?? ""));
  return answer;
});

document.querySelector(".forget")?.addEventListener("click", () => {
  if (confirm(_("Clear your predictions and answers on this page?"))) for (const answer of answerers) answer("");
});
