"""Translate a whole book with a chat model, and keep every name the same.

The names in `__all__` are the library. Every other module and name is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from translate.cost.meter import Spend as Spend
    from translate.cost.prices import Prices as Prices
    from translate.engine.events import Finished as Finished
    from translate.engine.events import Listener as Listener
    from translate.engine.events import Notice as Notice
    from translate.engine.events import Outlook as Outlook
    from translate.engine.events import Progress as Progress
    from translate.engine.events import Stored as Stored
    from translate.engine.events import Waiting as Waiting
    from translate.engine.run import Run as Run
    from translate.errors import AccessError as AccessError
    from translate.errors import EditConflict as EditConflict
    from translate.errors import InputError as InputError
    from translate.errors import Paused as Paused
    from translate.errors import SeamlineError as SeamlineError
    from translate.errors import StoreBusy as StoreBusy
    from translate.errors import worded as worded
    from translate.formats import LeftAlone as LeftAlone
    from translate.formats import books_in as books_in
    from translate.languages import Language as Language
    from translate.languages import find_language as find_language
    from translate.library.inspecting import ChapterSize as ChapterSize
    from translate.library.inspecting import Inspection as Inspection
    from translate.library.inspecting import inspect_book as inspect_book
    from translate.library.marks import NameMarks as NameMarks
    from translate.library.names import Name as Name
    from translate.library.names import NameList as NameList
    from translate.library.names import find_book_names as find_book_names
    from translate.library.outline import ChapterProgress as ChapterProgress
    from translate.library.outline import Outline as Outline
    from translate.library.project import Project as Project
    from translate.library.project import UnitPage as UnitPage
    from translate.library.project import prepare_project as prepare_project
    from translate.library.project import projects_of as projects_of
    from translate.library.renaming import Preview as Preview
    from translate.library.review_files import Imported as Imported
    from translate.library.search import Search as Search
    from translate.library.services import Service as Service
    from translate.library.services import has_price as has_price
    from translate.library.services import list_services as list_services
    from translate.library.services import try_model as try_model
    from translate.library.status import Status as Status
    from translate.pipeline.editions import build_edition as build_edition
    from translate.pipeline.forecasting import Forecast as Forecast
    from translate.pipeline.forecasting import forecast_book as forecast_book
    from translate.pipeline.meaning import DoubtedRow as DoubtedRow
    from translate.pipeline.meaning import report_meaning as report_meaning
    from translate.pipeline.naming import start_naming as start_naming
    from translate.pipeline.options import Options as Options
    from translate.pipeline.options import Output as Output
    from translate.pipeline.reporting import report_book as report_book
    from translate.pipeline.reporting import write_report as write_report
    from translate.pipeline.results import Result as Result
    from translate.pipeline.results import Revised as Revised
    from translate.pipeline.studying import Study as Study
    from translate.pipeline.translating import start_translation as start_translation
    from translate.pipeline.translating import translate_book as translate_book
    from translate.pipeline.translating import translate_series as translate_series
    from translate.review import Refusal as Refusal
    from translate.routes.choose import list_models as list_models
    from translate.routes.model import Filtered as Filtered
    from translate.routes.model import Message as Message
    from translate.routes.model import Model as Model
    from translate.routes.model import Overflow as Overflow
    from translate.routes.model import PassingFault as PassingFault
    from translate.routes.model import Reply as Reply
    from translate.routes.model import Usage as Usage
    from translate.routes.options import RouteOptions as RouteOptions
    from translate.session.names.renaming import Rewrite as Rewrite
    from translate.store.units import Revision as Revision
    from translate.store.units import StoredUnit as StoredUnit

# Each is imported on first use, so that `translate --help` is instant.
_HOMES = {
    "cost.meter": "Spend",
    "cost.prices": "Prices",
    "engine.events": "Finished Listener Notice Outlook Progress Stored Waiting",
    "engine.run": "Run",
    "errors": "AccessError EditConflict InputError Paused SeamlineError StoreBusy worded",
    "formats": "LeftAlone books_in",
    "languages": "Language find_language",
    "library.inspecting": "ChapterSize Inspection inspect_book",
    "library.marks": "NameMarks",
    "library.names": "Name NameList find_book_names",
    "library.outline": "ChapterProgress Outline",
    "library.project": "Project UnitPage prepare_project projects_of",
    "library.renaming": "Preview",
    "library.review_files": "Imported",
    "library.search": "Search",
    "library.services": "Service has_price list_services try_model",
    "library.status": "Status",
    "pipeline.editions": "build_edition",
    "pipeline.forecasting": "Forecast forecast_book",
    "pipeline.meaning": "DoubtedRow report_meaning",
    "pipeline.naming": "start_naming",
    "pipeline.options": "Options Output",
    "pipeline.reporting": "report_book write_report",
    "pipeline.results": "Result Revised",
    "pipeline.studying": "Study",
    "pipeline.translating": "start_translation translate_book translate_series",
    "review": "Refusal",
    "routes.choose": "list_models",
    "routes.model": "Filtered Message Model Overflow PassingFault Reply Usage",
    "routes.options": "RouteOptions",
    "session.names.renaming": "Rewrite",
    "store.units": "Revision StoredUnit",
}
_HOME_OF = {name: module for module, names in _HOMES.items() for name in names.split()}

__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> object:
    if name not in _HOME_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOME_OF[name]}"), name)
