from .datasets.loading import load_data
from .datasets.tasks import task
from .datasets.uploading import upload
from .figures.controls import SPREADS, draggable, spread_slider, train_button
from .figures.live import live
from .figures.panels import figure, panel
from .figures.style import FIT, NEURON, SAMPLE, TRUTH, UNSEEN, WRONG
from .languages.catalogue import set_language
from .questions.feedback import check, folded, predict, record
from .study.series import lagged

__all__ = ["FIT", "NEURON", "SAMPLE", "SPREADS", "TRUTH", "UNSEEN", "WRONG", "check", "draggable",
           "figure", "folded", "lagged", "live", "load_data", "panel", "predict", "record",
           "set_language", "spread_slider", "task", "train_button", "upload"]  # fmt: skip
