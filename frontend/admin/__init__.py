"""What the features' pages in Django's admin share."""

from django.contrib import admin

admin.site.site_header = admin.site.site_title = "FreeCell Arena admin"
admin.site.index_template = "admin/start.html"
