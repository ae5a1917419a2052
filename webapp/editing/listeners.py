from webapp.editing.commit import conclude_merged
from webapp.events import every

every(10)(conclude_merged)
