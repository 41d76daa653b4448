"""Pages of a list that is too long to count."""

from typing import TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.utils.functional import cached_property

M = TypeVar("M", bound=Model)


class BoundedPaginator(Paginator[M]):
    """It counts `known` rows at most, and then one more to tell whether the list goes on."""

    object_list: QuerySet[M]

    def __init__(self, rows: QuerySet[M], per_page: int, known: int) -> None:
        super().__init__(rows, per_page)
        self.known = known

    @cached_property
    def count(self) -> int:
        return self.object_list.order_by().values("pk")[: self.known + 1].count()

    @property
    def goes_on(self) -> bool:
        return self.count > self.known


def page_of(rows: QuerySet[M], per_page: int, number: int) -> Page[M]:
    """For a pager that has only "Previous" and "Next"."""
    return BoundedPaginator(rows, per_page, per_page * number).get_page(number)
