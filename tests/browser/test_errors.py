from playwright.sync_api import expect

from tools.browser import edit, menu


def test_a_name_error_quotes_the_students_line_as_typed(page, run):
    run("00_start_here.ipynb")
    edit(page, "output = ...", "output = mynet(0.25)")
    menu(page, "Run", "Run All Cells")
    error = page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')
    expect(error).to_contain_text("NameError: name 'mynet' is not defined")
    expect(error).to_contain_text(" output = mynet(0.25)")
    expect(error).not_to_contain_text("^[")
