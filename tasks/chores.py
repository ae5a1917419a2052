"""What the clock does, and every how many seconds.

A chore is a quick function that looks at the database and asks for jobs. Each machine's clock calls it, one at a time
and at once after a start, so it goes by the times that are stored in rows.
"""

from webapp.automation.auto_share import apply_when_due
from webapp.automation.restored import check_and_reseal
from webapp.automation.webhooks.noticing import find_when_due
from webapp.blogs.chores import index_when_behind, prune_mirrors, sync_when_due
from webapp.builds.deploy_hook import rebuild_when_due
from webapp.builds.following import follow_when_due
from webapp.checks.outside.watching import check_outside_when_due
from webapp.crossposting.listeners import refresh_when_due
from webapp.digests.rules import make_when_due
from webapp.editing.commit import conclude_merged
from webapp.installation.daily_backup import back_up_when_due
from webapp.jobs.pruning import prune_jobs
from webapp.models.storage import look_for_damage
from webapp.published.verify import verify_when_due
from webapp.publishing.upkeep import advance, foresee_trouble
from webapp.syndication.writing import write_links_when_due

CHORES = {
    check_and_reseal: 3600,
    follow_when_due: 2,
    advance: 2,
    verify_when_due: 3,
    rebuild_when_due: 5,
    find_when_due: 5,
    conclude_merged: 10,
    sync_when_due: 30,
    index_when_behind: 30,
    apply_when_due: 30,
    make_when_due: 30,
    foresee_trouble: 30,
    refresh_when_due: 60,
    check_outside_when_due: 60,
    back_up_when_due: 60,
    write_links_when_due: 60,
    prune_jobs: 3600,
    prune_mirrors: 3600,
    look_for_damage: 24 * 3600,
}
