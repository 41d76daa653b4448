"""Practice from a position: one that was pasted, or one that a review or a result offers."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from frontend.auth.sessions import player_or_new_guest, signed_in_player
from frontend.http.errors import render_form_page, wants_json
from frontend.http.handler import client_ip
from frontend.practice.forms import PositionForm
from frontend.table.board_input import read_setup
from frontend.table.views import started_response
from games.players.rate_limits import count_start
from games.rules import all_variants
from games.solo.starting import start_practice


@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HttpRequest) -> HttpResponse:
    form = PositionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if viewer := signed_in_player(request):
            viewer.require_not_suspended()
        fields = form.cleaned_data
        with form.catching_refusals():
            setup = read_setup(fields["board"] or "", fields["variant"] or None)
            player = player_or_new_guest(request)
            count_start(player.id, client_ip(request))
            game = start_practice(player, setup, autoplay=fields["autoplay"])
            return started_response(request, game)
    if form.refusal and wants_json(request):
        raise form.refusal
    context = {"form": form, "variants": all_variants()}
    return render_form_page(request, "practice/paste.html", context, form)
