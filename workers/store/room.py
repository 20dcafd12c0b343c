"""Back-pressure. New work is refused early enough that the jobs already accepted can store their results."""

from workers.store.connection import Store

NEW_WORK_SHARE = 0.75
RESULTS_SHARE = 0.92


class StoreFullError(Exception):
    pass


def need_room(store: Store, share: float, size: int) -> None:
    if store.memory_share(size) > share:
        raise StoreFullError("The store is nearly full. Delete jobs or datasets, or give Redis more memory.")
