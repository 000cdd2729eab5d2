"""The most that mining could give: the true rest custom, and the weekdays missed in summer."""

import fdekit
from customs import SUMMER_DIARY, read_customs
from solutions._deliver import UNASKED, steady_rota

true = read_customs(fdekit.params())
steady_rota(
    UNASKED._replace(longest_run=true.longest_run, clear_days=true.clear_days, diary=SUMMER_DIARY)
)
